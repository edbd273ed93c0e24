"""housepoker."""
