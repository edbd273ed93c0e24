"""Pai Gow Poker: seven cards each, set as a back hand and a front hand."""
