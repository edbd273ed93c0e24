"""Tables with as many seats, boxes and side bets as the rules allow."""

from pathlib import Path

from playwright.sync_api import expect

from housepoker.rules import load_rules
from housepoker.rules.values import RANK_NAMES, RANKS
from housepoker.table import stack
from tests.browser.visitor import Bot

NAMES = "Ada", "Oskar", "Priya", "Tomas", "Yuki", "Bartholomew the Bold"


def rule_files(folder):
    def bet(title, **lines):
        return {"title": title, "limits": [1, 25], "lines": lines}

    ranks = {f"{name}s".replace("xs", "xes"): r for name, r in zip(RANK_NAMES, RANKS, strict=True)}
    pairs = {f"pair_of_{n}": {"hand": "pair", "rank": r, "pays": "3:2"} for n, r in ranks.items()}
    trips = {
        f"three_{n}": {"hand": "three_of_a_kind", "rank": r, "pays": 9} for n, r in ranks.items()
    }
    bets = {
        "matches": bet("Matches", **trips, **pairs),
        "long": bet("The Dealer's Most Remarkable Upcard Bet", king={"ranks": "K", "prize": 4}),
        "safe": bet("Safety", any_pair={"hand": "pair", "pays": "push"}),
        **{f"ace_{n}": bet(f"Wild Ace {n}", ace={"ranks": "A", "pays": n}) for n in range(1, 9)},
    }
    rules = load_rules(
        "caribbean-stud", name="full-stud", title="Full Stud", seats=7, side_bets=bets
    )
    file = folder / "full-stud.toml"
    file.write_text(rules.to_toml())
    return [file, *sorted(Path(__file__).with_name("games").glob("*.toml"))]


def _others(count, size, *taken):
    used = " ".join(taken).split()
    left = [card for suit in "cdhs" for rank in RANKS if (card := rank + suit) not in used]
    return [left[seat::count][:size] for seat in range(count)]


def _fill(server, table, count, own, dealer):
    bots = [Bot(server.url, None if count < 6 else name, table) for name in NAMES[:count]]
    others = _others(count, len(own.split()), own, dealer)
    server.stack(table, stack(own, *others, dealer=dealer))
    for bot in bots:
        bot.bet_and_deal(500)
    return bots


def full_stud(server, you):
    bots = _fill(server, you.sit("full-stud"), 6, "Kh Kd 9s 4c 2d", "Qc Qd 7s 5d 3s")
    you.bet(5)
    for wager in "progressive", "long", "safe", "ace_8", "matches":
        you.bet(1, wager)
    yield "full-stud-betting"
    you.press("deal")
    for bot in bots:
        bot.act("raise")
    you.press("raise")
    yield "full-stud-settled"


def full_pai_gow(server, you):
    own, dealer = "As Ad Ah Kd 9s 7h 2c", "Qs Jh 9c 7d 3s 3h 2d"
    bots = _fill(server, you.sit("full-pai-gow"), 5, own, dealer)
    you.bet(5)
    you.bet(1, "lucky")
    you.press("deal")
    for bot in bots:
        bot.act("house_way")
    you.key("1", "2")
    expect(you[".caption .foul"]).to_be_visible()
    yield "full-pai-gow-foul"
    you.press("set_hand")
    expect(you[".verdict"]).to_have_count(1)
    yield "full-pai-gow-settled"


def seven_boxes(server, you):
    hands = "Ah Jh 9d 4h 7d", "Qs Qd 8c 8d 3s", "Ks Kc 5c 5d 3c"
    server.stack(you.sit("seven-boxes"), stack(*hands, dealer="Tc Td 6s 2c Kd"))
    for box in 7, 4, 1:
        you.bet(5, box=box)
    you.bet(1, "red")
    yield "seven-boxes-betting"
    you.press("deal", "fold")
    yield "seven-boxes-deciding"
    you.press("raise", "raise")
    yield "seven-boxes-settled"
