"""What the casino keeps in its database, as the objects that jobs work on."""
