"""House ways: their files, and the shipped ones."""
