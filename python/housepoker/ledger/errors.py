from housepoker.errors import HousePokerError


class DatabaseError(HousePokerError):
    """The database cannot be opened, read or written."""
