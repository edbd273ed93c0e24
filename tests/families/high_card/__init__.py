"""One card each, and the higher wins."""
