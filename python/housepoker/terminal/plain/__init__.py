"""The table that reads a command a line. It needs only the base install."""
