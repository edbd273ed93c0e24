"""Telling the open WebSockets what has changed."""
