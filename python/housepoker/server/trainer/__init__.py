"""The coach and the trainer, for any game whose moves can be valued."""
