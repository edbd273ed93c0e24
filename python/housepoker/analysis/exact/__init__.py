"""Exact analysis: every deal counted, and priced as a live round is."""
