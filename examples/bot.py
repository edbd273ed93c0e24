"""A bot that plays a hundred rounds of any game: ``python bot.py [GAME]``."""

import sys
from decimal import Decimal

from housepoker.table import AcceptBank, Bet, Deal, SeededDeck, Table

SEAT = 1
BANKROLL_CENTS = 1_000_000

table = Table(sys.argv[1] if len(sys.argv) > 1 else "caribbean-stud", deck=SeededDeck(1))
table.sit(SEAT, "bot", balance_cents=BANKROLL_CENTS)

while table.round_number <= 100:
    if table.phase == "betting":
        table.apply(SEAT, Bet(cents=table.rules.minimum_cents))
        table.apply(SEAT, Deal())
    elif table.phase == "bank_offer":
        table.apply(SEAT, AcceptBank())
    else:
        table.apply(SEAT, table.hint(SEAT))

for history in table.history:
    (hand,) = history.seen_by("bot").hands
    cards = " ".join(map(str, hand.held.cards))
    net = Decimal(history.net_cents("bot")) / 100
    print(f"{history.round.number:3}  {cards}  {net:+8,.2f}  {hand.outcome}")
print(f"net: {Decimal(table.balance_cents(SEAT) - BANKROLL_CENTS) / 100:+,.2f}")
