"""What can be done to a table, and what is told of tables."""
