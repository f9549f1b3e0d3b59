"""What the host does: requests to a server, and backups."""
