"""Caribbean Stud and its relatives: five cards each, one upcard, raise or fold."""
