"""The server writes a table's state in parts, and keeps some: the result must be the plain one."""

import json
import random

import pytest

from housepoker.server.storage.hosted_table import HostedTable, Player, Service
from housepoker.table import Bet, Deal, SeededDeck, Table


@pytest.mark.parametrize("game", ["oasis-poker", "pai-gow-banking", "casino-holdem"])
def test_each_player_is_sent_their_own_view_as_it_is_now(game):
    table, chance = Table(game, deck=SeededDeck(1)), random.Random(1)
    players = [Player(n, f"player {n}", "guest", "USD") for n in range(1, 5)]
    hosted = HostedTable(1, game, 0, 1, 1, "", None, None, Service(), table)
    for seat, player in enumerate(players[:3], 1):
        table.sit(seat, str(player.id), balance_cents=10**7)
        hosted.service.seated[seat] = player
    while table.round_number < 5:
        seat = chance.choice(table.waiting.seats)
        legal = table.legal_actions(seat)[:-1]
        bets = [action for action in legal if isinstance(action, Bet)]
        table.apply(seat, Deal() if Deal() in legal else bets[0] if bets else chance.choice(legal))
        audience = chance.sample(players, 3)
        for player, state in zip(audience, hosted.states_for(audience), strict=True):
            assert json.loads(state)["view"] == table.view(hosted.seat_of(player)).to_json()
