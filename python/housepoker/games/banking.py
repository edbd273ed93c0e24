"""Player banking."""

from housepoker.rules.schema import Rules


def seat_offered_bank(rules: Rules, round_number: int) -> int | None:
    """Even rounds go round the seats, taken or not. Rounds and seats count from 1."""
    if not rules.player_banking or round_number % 2:
        return None
    return (round_number // 2 - 1) % rules.seats + 1
