from housepoker.errors import HousePokerError


class DatabaseError(HousePokerError):
    """The database cannot be opened, read or written."""


class RowError(DatabaseError):
    """The database is working, but refuses a row."""


class TextError(RowError):
    """The database's encoding has no such character."""
