"""Changes to the casino. A job takes the store, and is done wholly or not at all."""
