"""Playing and output in a terminal. Any game is drawn from its views alone."""
