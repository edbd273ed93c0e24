import shlex

import pytest

import housepoker.table

STUD = "caribbean-stud --ante 10 --player '{}' --dealer '{}' "
PAI_GOW = "pai-gow --ante 10 --player '{}' --dealer '{}' "
PAIR, NO_GAME = "7c 7d 5s 4s 2s", "As Qd Jc 9h 7s"
WINNER = PAI_GOW.format("As Ad Kc Kd 9s 9h 2c", "Qs Jh 9c 7d 5s 4h 2d")
COPY = PAI_GOW.format("Ah Kd 9s 9c 7d 4h 2c", "As Kc Qs Qd 8h 5c 3d")
FLUSH = STUD.format("Ah Jh 8h 6h 3h", NO_GAME)
OASIS = "five-card-poker --ante 10 --player 'Ah Jh 9h 6h 3c' --dealer '7c 7d 5s 4s 2s' "


@pytest.mark.parametrize(
    ("command", "net", "outcome", "why"),
    [
        (STUD.format("Kh Kd Ks 4c 4d", PAIR), "150.00", "win_full_house", "pays 7 to 1"),
        (STUD.format("Ah Kh Qh Jh Th", PAIR), "2010.00", "win_royal_flush", "pays 100 to 1"),
        (STUD.format("Ah 2c 3d 4h 5h", "2s 3s 4s 5s 6d"), "-30.00", "dealer_wins", "straight"),
        (STUD.format("7h 7s 2h 2s Ac", "6s 6h 3s 3h As"), "50.00", "win_two_pair", "seven decides"),
        (
            STUD.format("Ah Kd 9c 5h 3d", "As Kc 9d 5s 2c"),
            "30.00",
            "win_high_card",
            "three decides",
        ),
        (STUD.format("Ah Kd 9c 5h 3d", "As Kc 9d 5s 3c"), "0.00", "tie", "ace-king"),
        (STUD.format("8d 6c 4h 3d 2c", NO_GAME), "10.00", "dealer_does_not_qualify", "no game"),
        (FLUSH + "--side-bet 1", "59.00", "dealer_does_not_qualify", "50 times the bet"),
        (FLUSH + "--side-bet 1 --fold", "-11.00", "fold", "gives up the progressive"),
        (
            STUD.format("Ad 2d 3d 4d 5d", PAIR) + "--side-bet 1 --meter 123456.78",
            "13354.67",
            "win_straight_flush",
            "10% of the meter, 12,345.67",
        ),
        (
            "caribbean-poker --ante 500 --player 'Ah Kh Qh Jh Th' --dealer '7c 7d 5s 4s 2s'",
            "25000.00",
            "win_royal_flush",
            "capped at 25,000.00",
        ),
        (OASIS + "--discard 3c --draw 2h --bonus 5", "95.00", "win_flush", "never returned"),
        (OASIS + "--side-bet 5 --fold", "-15.00", "fold", "first five cards"),
        (WINNER + "--ante 7", "6.65", "win", "less 0.35 commission"),
        (WINNER + "--ante 5.10", "4.85", "win", "less 0.25 commission"),
        (WINNER + "--fortune 5 --insurance 2", "2.50", "win", "no line"),
        (
            COPY + "--front 'Ah Kd'",
            "-10.00",
            "loss",
            "ace-king high, and a copy goes to the dealer",
        ),
        (COPY + "--banker", "0.00", "push", "goes to the banker"),
        (
            PAI_GOW.format("Ah Jk 9h 7h 3h 2s 2d", "Ac Kc 9c 7c 3c 5s 4d") + "--front '2s 2d'",
            "0.00",
            "push",
            "both have a flush, ace high (the joker as the king of hearts), and a copy",
        ),
        (WINNER.replace("pai-gow", "pai-gow-ez"), "0.00", "push", "only queen high"),
        (WINNER.replace("pai-gow", "pai-gow-face-up"), "10.00", "win", "the player wins"),
        (
            WINNER.replace("pai-gow", "pai-gow-face-up").replace("Qs", "Ah"),
            "0.00",
            "push",
            "only ace high",
        ),
    ],
)
def test_rulings(cli, command, net, outcome, why):
    ruling = cli("settle", *shlex.split(command), "--json").json
    assert (ruling["net"], ruling["outcome"]) == (net, outcome)
    assert why in ruling["explanation"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (STUD.format("Ac Ac Kd 7h 2s", NO_GAME), "Ac"),
        (STUD.format("As Ac Kd 7h 2s", NO_GAME), "As is in both"),
        (STUD.format("Jk Ac Kd 7h 2s", NO_GAME), "the player's cards"),
        (STUD.format(PAIR, "Ah Kh"), "the dealer's cards"),
        (FLUSH + "--ante=-5", "negative"),
        (FLUSH + "--ante 0", "more than zero"),
        (FLUSH + "--ante nan", "the ante"),
        (FLUSH + "--ante 1.005", "finer than a cent"),
        (FLUSH + "--side-bet 2", "exactly 1.00"),
        (FLUSH + "--bonus 2", "no bonus bet"),
        (FLUSH + "--banker", "no player banking"),
        (COPY + "--banker --fortune 5", "a banker places no side bet"),
        (FLUSH + "--discard Ah --draw 2c", "no exchange"),
        (OASIS + "--discard 3c", "both the discard and"),
        (OASIS + "--discard 3d --draw 2h", "3d is not in the hand"),
        (OASIS + "--discard 3c --draw 7c", "already dealt"),
        (OASIS + "--bonus 1 --side-bet 1", "give it once"),
        (WINNER + "--fold", "no fold"),
        (WINNER + "--meter 5000", "no jackpot"),
        (WINNER + "--front 'Qs Jh'", "Qs is not in the hand"),
        (COPY + "--front '9s 9c'", "foul"),
    ],
)
def test_mistakes(cli, command, cause):
    code, out, err = cli("settle", *shlex.split(command))
    assert (code, out) == (2, "")
    assert cause in err


def test_the_ruling_for_people(cli):
    code, out, _ = cli("settle", *shlex.split(FLUSH), "--side-bet", "1")
    assert code == 0
    for text in ("A♥ J♥ 8♥ 6♥ 3♥", "no game", "Progressive", "+49.00", "+59.00"):
        assert text in out


def test_python_has_the_same_keys():
    ruling = housepoker.table.settle("caribbean-stud", player="Kh Kd Ks 4c 4d", dealer=PAIR)
    assert (str(ruling.net), ruling.outcome) == ("15.00", "win_full_house")
    assert ruling.explanation == ruling.to_json()["explanation"]


DRAGON = WINNER.replace("pai-gow", "examples/queens-dragon.toml")


@pytest.mark.parametrize(
    ("options", "nets"),
    [
        ("--side-bet queens_dragon=2.50", {"queens_dragon": "125.00"}),
        ("--side-bet Queens-Dragon", {"queens_dragon": "50.00"}),
        (
            '--side-bet "Queen\'s Dragon=2" --side-bet 3',
            {"fortune": "-3.00", "queens_dragon": "100.00"},
        ),
    ],
)
def test_side_bets_by_name(cli, options, nets):
    wagers = cli("settle", *shlex.split(DRAGON + options), "--json").json["wagers"]
    assert {each["wager"]: each["net"] for each in wagers} == {"ante": "0.00"} | nets


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--side-bet queen_dragon=1", "did you mean 'queens_dragon'"),
        ("--side-bet queens_dragon=", "the queens_dragon bet"),
        ("--side-bet queens_dragon=1 --side-bet queens-dragon=2", "given twice"),
        ("--side-bet fortune --fortune 2", "given twice"),
        ("--side-bet queens_dragon --banker", "a banker places no side bet"),
    ],
)
def test_mistakes_in_side_bets(cli, options, cause):
    code, out, err = cli("settle", *shlex.split(DRAGON + options))
    assert (code, out) == (2, "")
    assert cause in err
