"""From the bytes of a file to lines of JSON, whatever was done to it on its way."""
