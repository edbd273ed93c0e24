"""Strategies that a person can carry: a short list of plain rules, and what it costs."""
