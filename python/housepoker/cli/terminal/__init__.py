"""The table in a terminal, full-screen or line by line. It holds no rule of any game."""
