"""Seeded table play keeps its events and views; histories and saved tables keep every byte.

The steps were drawn at random when the sample was recorded, and are replayed from it.
"""

import json
import random

import pytest

from housepoker import HousePokerError, RoundHistory, Table, load_rules
from housepoker.table import SeededDeck, action_from_json, events_for
from tests.released.samples import assert_kept, load
from tests.released.test_rules import PRESETS

# Prizes for common hands, so that a short sitting wins some.
EASY_JACKPOT = {
    "bet": 1,
    "contribution": "33.3%",
    "seed": 5000,
    "currency": "EUR",
    "fold_forfeits": False,
    "meter_shares": {"two_pair": "100%", "three_of_a_kind": "10%"},
    "fixed_prizes": {"pair": 20},
}
EASY_ENVY = {"envy": {"straight": 2, "flush": 3, "three_of_a_kind": 4}}
GAMES = {name: {} for name in PRESETS} | {
    "five-card-poker shared": {"seats": 3, "jackpot": EASY_JACKPOT, "max_payout": 30},
    "caribbean-poker prizes": {"jackpot": EASY_JACKPOT | {"fold_forfeits": True}},
    "pai-gow-banking each win": {
        "banker_commission": "each_win",
        "commission_step": "0.25",
        "fortune": EASY_ENVY,
    },
    "pai-gow-face-up shared": {"seats": 3, "fortune": EASY_ENVY},
}
WEIGHTS = {"leave": 0.02, "sit_out": 0.1, "clear_bets": 0.2, "decline_bank": 0.2, "deal": 3}
WILD = [
    *({"type": kind} for kind in ("fold", "raise", "deal", "house_way", "accept_bank", "rebet")),
    *({"type": "bet", "cents": cents} for cents in (1, 733, 10**7)),
    *({"type": "bet", "cents": 200, "wager": one} for one in ("progressive", "bonus", "fortune")),
    {"type": "bet", "cents": 500, "box": 4},
    {"type": "exchange", "card": "As"},
    {"type": "set_hand", "front": ["As", "Kd"]},
]


class Sitting:
    def __init__(self, name):
        self.table = Table(load_rules(name.split()[0], **GAMES[name]), deck=SeededDeck(len(name)))
        if self.table.meter and self.table.meter.currency != "GBP":
            self.table.meter.set_rate("GBP", "0.87")

    def take(self, step):
        """All that a host and its players can see of one step."""
        try:
            events = self._call(*step)
        except HousePokerError as error:
            code = getattr(error, "code", None)
            return {"refused": {"error": type(error).__name__, "code": code, "text": str(error)}}
        table, kinds = self.table, {event.type for event in events}
        # Everyone's view when cards turn; else the actor's.
        everyone = [None, *table.players]
        turned = kinds & {"dealt", "decided", "round_ended", "bank_offered"}
        viewers = [seat for seat in everyone if turned or seat == step[1]]
        seen = {
            "events": [event.to_json() for event in events],
            "sent": {str(n): [e.type for e in events_for(events, n)] for n in everyone},
            "views": {str(seat): table.view(seat).to_json() for seat in viewers},
            "saved": json.dumps(table.save(with_rules=step[0] == "restore")),
            "house_cents": table.house_cents,
        }
        if "dealt" in kinds:
            seen["hints"] = {str(n): table.hint(n).to_json() for n in table.waiting.seats}
        if "round_ended" in kinds:
            history = table.history[-1]
            seen["history"] = json.dumps(history.to_json())
            seen["seen_by"] = {
                one: history.seen_by(one).to_json() for one in table.players.values()
            }
        return seen

    def _call(self, call, seat, detail):
        table = self.table
        match call:
            case "sit":
                return table.sit(seat, **detail)
            case "apply":
                return table.apply(seat, action_from_json(detail))
            case "act_for":
                return table.act_for(seat)
            case "void":
                return table.void(**detail)
        self.table = Table.restore(json.dumps(table.save()))
        return []


def draw_step(table, draw, number):
    rules, waited = table.rules, table.waiting.seats
    if len(table.players) < min(rules.seats, 3):
        newcomer = {"player": f"p{number}", "name": f"Player {number}"}
        newcomer["balance_cents"] = draw.choice([100_000] * 6 + [2500])
        if table.meter and draw.random() < 0.3:
            newcomer["currency"] = "GBP"
        return ["sit", draw.choice(table.free_seats), newcomer]
    seat, luck = draw.choice(waited or [*table.players]), draw.random()
    if luck < 0.03:
        return ["restore", seat, None]
    if luck < 0.13:
        return ["apply", draw.choice([*table.players]), draw.choice(WILD)]
    if table.phase not in ("betting", "bank_offer"):
        if luck < 0.17:
            return ["void", seat, {"offenders": [seat] * (luck < 0.15), "reason": "Misdeal."}]
        if luck < 0.21:
            return ["apply", seat, {"type": "leave"}]
    if luck > (0.97 if table.phase == "betting" else 0.88):
        return ["act_for", seat, None]
    by_type = {}
    for action in table.legal_actions(seat):
        by_type.setdefault(action.type, []).append(action.to_json())
    extras = [bet for bet in by_type.get("bet", ()) if bet["wager"] != "ante" or bet["box"]]
    if extras and draw.random() < 0.45:
        return ["apply", seat, draw.choice(extras)]
    weights = [WEIGHTS.get(kind, 1) for kind in by_type]
    return ["apply", seat, draw.choice(draw.choices([*by_type.values()], weights)[0])]


def record():
    sample = {}
    for name in GAMES:
        sitting, draw, played = Sitting(name), random.Random(name), []
        for number in range(200 if sitting.table.rules.seats > 1 else 70):
            step = draw_step(sitting.table, draw, number)
            played.append({"step": step, "seen": sitting.take(step)})
        sample[name] = played
    return sample


@pytest.mark.parametrize("name", GAMES)
def test_seeded_play_is_kept(name):
    sitting = Sitting(name)
    for number, released in enumerate(load("tables")[name]):
        step = released["step"]
        assert_kept(released["seen"], sitting.take(step), f"tables/{name}/{number} {step}")


@pytest.mark.parametrize("name", GAMES)
def test_stored_histories_still_open(name):
    stored = [one["seen"]["history"] for one in load("tables")[name] if "history" in one["seen"]]
    assert stored
    for text in stored:
        assert json.dumps(RoundHistory.from_json(text).to_json()) == text
