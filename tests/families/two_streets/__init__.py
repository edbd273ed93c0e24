"""A game with shared cards, two rounds of decisions, and bets of several sizes."""
