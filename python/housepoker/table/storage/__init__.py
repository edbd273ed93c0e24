"""What a table writes to be read later: a round's history, and its own state."""
