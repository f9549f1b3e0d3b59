"""Files of any kind: reading within limits, writing all or nothing, locks and paths."""
