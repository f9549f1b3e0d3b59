"""Decoding a file's bytes into lines of JSON, even if it was packed, mailed or re-encoded."""
