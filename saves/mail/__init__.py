"""Games by mail: the file to send, and the file that comes back."""
