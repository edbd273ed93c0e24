"""Game protection: what it is worth to know cards that the rules hide."""
