"""A round of each game of streets. The payments are worked out from the rules."""

from itertools import zip_longest
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.browser.test_manners import assert_fits
from tests.browser.visitor import Bot


class Played(NamedTuple):
    own: str
    other: str
    dealer: str
    board: str
    side_bet: str | None
    moves: tuple[tuple[str, int | None], ...]
    """Each a command, with its size if it is a bet."""
    headline: str
    paid: tuple[str, ...]


CHECK = "check", None
ROUNDS = {
    "ultimate-texas-holdem": Played(
        *("Ah 9h", "8c 8d", "Ks Qd", "Kh 7h 2c 4h Js", "trips"),
        (CHECK, ("play", 2)),
        "You win $28.50.",
        ("Ante+$51 to 1", "Blind+$7.50flush, 3 to 2", "Play+$101 to 1", "Trips+$6flush, 6 to 1"),
    ),
    "casino-holdem": Played(
        *("As Qd", "8c 8d", "Ad Jc", "Ah 7h 2c 4s 9d", "aa"),
        (("play", 2),),
        "You win $22.00.",
        ("Ante+$51 to 1", "Call+$101 to 1", "AA+$7pair of aces, 7 to 1"),
    ),
    "let-it-ride": Played(
        *("Js 9d 4c", "8c 8d 2h", "", "Jh 3s", None),
        (("take_back", None), CHECK),
        "You win $10.00.",
        ("Ante+$5pair, tens to aces, 1 to 1", "Bet 2+$5pair, tens to aces, 1 to 1"),
    ),
    "mississippi-stud": Played(
        *("7s 7d", "8c 8d", "", "Kh 3s 2d", None),
        (("play", 3), ("play", 1), ("play", 2)),
        "You break even.",
        (
            "Ante$5returned",
            "3rd street$15returned",
            "4th street$5returned",
            "5th street$10returned",
        ),
    ),
    "three-card-poker": Played(
        *("9s 8d 7c", "Kc 8h 2h", "Jh 6s 3d", "", "pair_plus"),
        (("play", 1),),
        "You win $16.00.",
        (
            "Ante+$51 to 1",
            "Play$5returned",
            "Ante bonus+$5straight, 1 to 1",
            "Pair Plus+$6straight, 6 to 1",
        ),
    ),
    "four-card-poker": Played(
        *("5s 5d 5c Kh 2d", "8c 8d Ac 3h 4d", "Qs Qh Qd 9c 7s 3c", "", None),
        (("play", 3),),
        "You lose $10.00.",
        ("Ante−$5lost", "Play−$15lost", "Ante bonus+$10three of a kind, 2 to 1"),
    ),
    "crazy-4-poker": Played(
        *("As Ad 9c 9h 2d", "Ac Ah Jd 3h 4d", "Ks Qh 8d 7s 3c", "", "queens_up"),
        (("play", 3),),
        "You win $22.00.",
        (
            "Ante+$51 to 1",
            "Super Bonus$5returned",
            "Play+$151 to 1",
            "Queens Up+$2two pair, 2 to 1",
        ),
    ),
}


def play(server, you, game):
    """Yields each screen's name. The ante is 5, a side bet 1, and a guest plays as you do."""
    played, table = ROUNDS[game], you.sit(game)
    guest = Bot(server.url, None, table)
    turns = zip_longest(played.own.split(), played.other.split(), played.dealer.split())
    server.stack(table, [card for turn in turns for card in turn if card] + played.board.split())
    guest.bet_and_deal(1000)
    you.bet(5)
    if played.side_bet:
        you.bet(1, played.side_bet)
    yield f"{game}-betting"
    you.press("deal")
    for street, (command, antes) in enumerate(played.moves):
        yield f"{game}-street-{street}"
        guest.act(command, **({"antes": antes} if antes else {}))
        buttons = you.command(command)
        (buttons.filter(has_text=f"{antes}×") if buttons.count() > 1 else buttons).click()
        you.rested()
    yield f"{game}-settled"


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(
            game,
            marks=pytest.mark.slow if game == "ultimate-texas-holdem" else pytest.mark.exhaustive,
        )
        for game in ROUNDS
    ],
)
def test_a_round_fits_and_says_what_it_paid(visit, server, game):
    you = visit(size="portrait", options={"turbo": True, "coach": False}).enter(None)
    for screen in play(server, you, game):
        assert_fits(you, screen)
    expect(you[".headline"]).to_have_text(ROUNDS[game].headline)
    expect(you[".paid li"]).to_have_text(list(ROUNDS[game].paid))


@pytest.mark.slow
def test_the_coach_and_the_replay_go_street_by_street(you, server):
    table = you.sit("let-it-ride")
    server.stack(table, ["Js", "9d", "4c", "Jh", "3s"])
    you.bet(5)
    you.expect_balance("$9,985.00")
    you.press("deal", "hint")
    expect(you[".advised"]).to_contain_text("Take back")
    you.key("z")
    assert you.cards(".board") == ["Jh", ""]
    you.key("z")
    expect(you[".tables .lit"]).to_have_text("Pair, tens to aces1 to 1")
    # Of 48 last cards, 2 make three jacks (3), 6 two pair (2) and 40 leave the pair (1): 58/48.
    expect(you[".verdict"]).to_have_text(
        [
            "After a hint. Take back bet 1.",
            "Take back bet 2 cost $6.04 on average (121% of the stake). Best: Let it ride.",
        ]
    )
    you.open(f"history/{table}/1")
    expect(you[".verdict"]).to_have_count(2)
    you.button("Previous step").click(click_count=4)
    expect(you[".narration"]).to_have_text("For everyone: jack of hearts.")
