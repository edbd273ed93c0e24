"""Reads that need no live table, and so stay out of the writer's way."""
