"""`housepoker play` from piped commands, and its options."""

import csv
import io
import os
import re
import signal
import subprocess
import sys
from decimal import Decimal

import pytest

from housepoker.cli import play as play_module
from housepoker.rules import load_rules, preset_names
from housepoker.table import RoundHistory, StackedDeck, Table, stack
from housepoker.terminal import session
from housepoker.terminal.plain import commands
from tests.bets import EXAMPLE
from tests.families import TWO_STREETS_FILE
from tests.marks import slow

FULL_HOUSE = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")
TWO_PAIRS = stack("As Ad Kc Kd 9s 7h 2c", dealer="Qs Jh 9c 7d 5s 4h 2d")
SCRIPT = "bet 10\nprogressive\ndeal\nraise\n"


@pytest.fixture
def play(cli, monkeypatch):
    def run(game, script, *options, rounds=()):
        data = script.encode() if isinstance(script, str) else script
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        if rounds:
            monkeypatch.setattr(session, "SeededDeck", lambda _: StackedDeck(*rounds))
        return cli("play", game, "--seed", 1, *options)

    return run


def balance(run):
    assert run.code == 0, run.err
    return run.out.splitlines()[-1].removeprefix("Final balance: ")


@pytest.mark.parametrize("cards", ["2c 4s 7d", "3 4 5", "5,4,3"])
def test_exchanging_several_cards(play, cards):
    deck = stack("Jh 9c 7d 4s 2c", dealer="Ac Qd Qh 9s 2d", draws="Js Jd 9d 3c 3d")
    run = play("oasis-poker", f"bet 10\ndeal\nexchange {cards}\nraise\n", rounds=[deck])
    offer = "exchange CARDS (1 for 10, 2 for 20, 3 for 30, 4 for 20, 5 for 10)"
    assert offer in " ".join(run.out.split())
    # The full house wins 10 + 7 × 20, less the fee of 30.
    assert balance(run) == "1,120.00"


@pytest.mark.parametrize(
    "script",
    [
        SCRIPT,
        SCRIPT.upper().replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        "\n\n  # a comment\n\tBet\xa0 $10.00  # ten\n\nprog\nD\nr",
        "10\nside\nF2\ncall\nquit\nagain\n",
        "chip 5\nchip 5\nchip 25\nundo\nchip 1 jackpot\ndeal\nrai\n",
        "ante 5\nbet progressive 1\nDouble-and-deal\nauto\n",
    ],
)
def test_a_script_reads_the_same_however_it_is_saved(play, script):
    run = play("caribbean-stud", script, rounds=[FULL_HOUSE])
    # The ante wins 10, the raise 7 × 20, and the progressive bet 100 less its stake.
    assert (balance(run), run.err) == ("1,249.00", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bet -5", "negative"),
        ("bet 0", "more than zero"),
        ("bet nan", "must be a number"),
        ("bet 1.005", "finer than a cent"),
        ("bet 1,5", "ambiguous"),
        ("bet 500", "from 1.00 to 100.00"),
        ("bet", "needs an amount"),
        ("bet 1 0", "one amount"),
        ("bet 5 box", "box by its number"),
        ("bet 5 box 2", "only its own box"),
        ("fortune 5", "'fortune' is not a command in this game"),
        ("deal", "place an ante"),
        ("deal 10", "takes nothing after it"),
        ("raise", "bet and deal first"),
        ("hint", "no hand to play"),
        ("exchange 1", "'exchange' is not a command in this game"),
        ("raize", "did you mean 'raise'"),
        ("de", "deal or decline"),
        ("\x1b[2J[bold]", "not a command"),
        pytest.param("bet " + "1" * 5_000, "longer than 1,000", id="long"),
    ],
)
def test_a_bad_line_names_its_cause_and_moves_no_money(play, line, cause):
    run = play("caribbean-stud", f"\n{line}\ncash\n")
    assert run.err.startswith("housepoker: line 2: ")
    assert cause in run.err
    assert run.err.count("\n") == 1
    assert "The balance is still 1,000.00." in run.out
    assert "\x1b" not in run.out + run.err


@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_an_open_round_is_finished(play, ending):
    run = play("caribbean-stud", f"bet 10\ndeal\n{ending}", rounds=[FULL_HOUSE])
    assert "played out for you" in run.out
    assert balance(run) == "1,150.00"


def test_chips_on_the_felt_go_back(play):
    assert balance(play("pai-gow", "bet 50\nfortune 5\n", "--balance", "60.50")) == "60.50"


def test_the_dealers_cards_stay_hidden_until_the_showdown(play):
    run = play("caribbean-stud", "bet 10\ndeal\nshow\nhistory\nhint\n", rounds=[FULL_HOUSE])
    before, after = run.out.split("played out for you")
    assert "?? ?? ?? ?? 2♣" in before
    assert "Hint: raise." in before
    assert "Q♦" not in before
    assert "Q♦" in after


def test_a_foul_is_explained_and_the_hand_set_again(play):
    run = play("pai-gow", "bet 7\ndeal\nset As Ad\nset As Qs\nset 3 4\n", rounds=[TWO_PAIRS])
    assert "line 3: foul: the back must outrank the front" in run.err
    assert "line 4: Qs is not in the hand" in run.err
    assert "a pair of aces behind, and a pair of kings in front" in run.out
    assert balance(run) == "1,006.65"


def test_two_boxes_and_an_exchange(play):
    cards = stack("2h 5h 9h Jh 3c", "7c 7d 7s 4d 8s", dealer="Ac Qd Qh 9s 2c", draws="Kh")
    script = "bet 10 box 2\nbet 5 on box 4\nbonus 2 box 4\ndeal\nex 3♣\nraise\nfold\n"
    run = play("five-card-poker", script, rounds=[cards])
    assert "7♣" not in run.out.split("> raise")[0]
    # The flush wins 10 + 5 × 20 less the fee of 10; the fold loses 5; the bonus wins 7 × 2.
    assert balance(run) == "1,109.00"


def test_a_game_with_a_board_and_sizes_of_bet(play):
    cards = stack("Ah As", dealer="9c 9d", draws="2c 5d Kd 7s 3h")
    script = "bet 10\ndeal\nplay\nplay 35\nk\nhint\nplay 20\na\nr 4×\na\ncheck\nauto\nhelp\n"
    run = play(TWO_STREETS_FILE, script, rounds=[cards] * 3)
    assert run.err.count("type one of: check, play 30, play 40") == run.err.count("\n") == 2
    before, flop, showdown = re.findall("Board +(.*?) *\n", run.out)[:3]
    assert (before, flop, showdown) == ("?? ?? ?? ?? ??", "2♣ 5♦ K♦ ?? ??", "2♣ 5♦ K♦ 7♠ 3♥")
    assert "Hint: play 1×." in run.out
    assert "See the flop without betting." in run.out
    assert balance(run) == "1,100.00"  # Three antes, and bets of 20, 40 and 10.


@pytest.mark.parametrize(
    ("game", "cards", "spellings"),
    [
        ("five-card-poker", FULL_HOUSE, "fold, f, F3, surrender, fo"),
        ("five-card-poker", FULL_HOUSE, "raise, r, F4, call, raise 20"),
        ("five-card-poker", [*FULL_HOUSE, "8s"], "exchange 4c, e 4, swap 4, discard 4♣, ex 4"),
        ("pai-gow", TWO_PAIRS, "set Kc Kd, set hand 3 4, front Kc Kd, s 3 4, se 3 4"),
        ("pai-gow", TWO_PAIRS, "house way, house-way, w, way, hw, house, houseway, ho"),
    ],
)
def test_each_spelling_of_a_move(game, cards, spellings):
    table = Table(game, deck=StackedDeck(cards))
    table.sit(1, "you", balance_cents=100_000)
    for line in ("bet 10", "deal"):
        table.apply(1, commands.parse(line, table.view(1)))
    (action,) = {commands.parse(line, table.view(1)) for line in spellings.split(", ")}
    assert action.type.startswith(spellings[:3])
    table.check(1, action)


def test_jackpot_means_whichever_bet_has_the_meter():
    lines = {"royal": {"hand": "royal_flush", "share": "100%"}}
    bet = {"limits": [1, 1], "meter": {"contribution": "50%", "seed": 100}, "lines": lines}
    table = Table(load_rules("let-it-ride", side_bets={"lucky": bet}))
    table.sit(1, "you", balance_cents=100_000)
    action = commands.parse("jackpot", table.view(1))
    assert (action.wager, action.cents) == ("lucky", 100)


def test_banking_against_a_bot(play):
    weak, dealer = "Qc Jd 9d 7c 5h 4c 2h", "Qs Jh 9c 7d 5s 4h 2d"
    cards = stack("As Ad Kc Kd 9s 7h 2c", weak, dealer=dealer)
    script = "bet 20\ndeal\nhouse way\nbet 5\nbank\nway\n"
    run = play("pai-gow-banking", script, "--bots", 1, rounds=[cards, cards])
    assert "stake 20 against the dealer and 10 against the other seats" in run.out
    assert "line 4: it is your turn to bank" in run.err
    assert balance(run) == "1,047.50"  # 95% of 20, then of 20 + 10.


@pytest.mark.parametrize(
    "game", [slow(n) if n == "ultimate-texas-holdem" else n for n in preset_names()]
)
def test_the_files_account_for_the_balance(play, game, tmp_path):
    rounds, cash = tmp_path / "rounds.jsonl", tmp_path / "cash.csv"
    script = "bet 5,side 1,deal,auto,auto,auto,bank,again,help,rules,pays,history,cash,".replace(
        ",", "\n"
    )
    run = play(game, script, "--history", rounds, "--cash-history", cash)
    net = Decimal(balance(run).replace(",", "")) - 1000
    histories = [RoundHistory.from_json(line) for line in rounds.read_text().splitlines()]
    assert len(histories) == 2
    assert sum(history.net_cents("you") for history in histories) == net * 100
    entries = list(csv.DictReader(cash.read_text().splitlines()))
    assert sum(Decimal(entry["amount"]) for entry in entries) == net
    assert Decimal(entries[-1]["balance"]) == 1000 + net


def test_a_history_is_added_to_and_another_file_is_left_alone(play, tmp_path):
    path = tmp_path / "rounds.jsonl"
    play("pai-gow", "bet 5\ndeal\n", "--history", path)
    path.write_text(path.read_text().rstrip())
    play("pai-gow", "bet 5\ndeal\n", "--history", path)
    assert len([*map(RoundHistory.from_json, path.read_text().splitlines())]) == 2
    path.write_text("my notes\n")
    run = play("pai-gow", "bet 5\ndeal\n", "--history", path)
    assert (run.code, path.read_text()) == (2, "my notes\n")


@pytest.mark.parametrize(("option", "room"), [("--history", 2_500), ("--cash-history", 70)])
def test_a_full_disk_leaves_whole_lines_and_fails_the_command(play, tmp_path, option, room):
    resource = pytest.importorskip("resource")
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    script = "bet 5\ndeal\nraise\n" * 4
    expected = balance(play("caribbean-stud", script, option, whole))
    done = subprocess.run(
        [sys.executable, "-Bm", "housepoker", "play", "caribbean-stud", "--seed=1", option, cut],
        input=script,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    lines, kept = (path.read_text().splitlines(keepends=True) for path in (whole, cut))
    assert 0 < len(kept) < len(lines)
    assert set(kept) < set(lines)
    assert (done.returncode, done.stdout.split()[-1]) == (1, expected)
    assert done.stderr.endswith(f"not written: {len(lines) - len(kept)}\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_checks_a_history_and_names_each_bad_line(play, cli, tmp_path, encoding):
    path = tmp_path / "rounds.jsonl"
    play("caribbean-stud", "bet 5\ndeal\nraise\n" * 4, "--history", path)
    one, two, three, four = path.read_text().splitlines()
    path.write_bytes("\r\n".join([one, two, "", three, four]).encode(encoding))
    assert cli("verify", path, "--json").json == {"valid": True, "rounds": 4, "problems": []}
    assert cli("verify", path, "--client-seed", "mine").code == 2
    altered = three.replace('"ante": 500', '"ante": 600')
    path.write_text("\n".join([one[:300], two, altered, four]), encoding)
    run = cli("verify", path)
    assert run.code == 1
    summary, first, second = run.out.splitlines()
    assert summary == "NOT VERIFIED: 2 of 4 lines failed."
    assert first.startswith("line 1: a round's history is cut off")
    assert second.startswith("line 3: the history was altered")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--balance", "-1"], "--balance cannot be negative"),
        (["--limits", "5"], "as in 5-500"),
        (["--limits", "50-5"], "minimum first"),
        (["--bots", "1"], "no bots"),
        (["--seed", "-1"], "seed"),
        (["--history", "no/such/folder/rounds.jsonl"], "cannot write"),
    ],
)
def test_a_bad_option_is_a_mistake(play, options, cause):
    run = play("pai-gow", "", *options)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_limits_can_be_chosen(play):
    run = play("pai-gow", "bet 5\n", "--limits", "25-500")
    assert "from 25.00 to 500.00" in run.err
    assert balance(run) == "2,500.00"


def test_a_rule_files_words_stay_text(play, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "caribbean-stud"\ntitle = "[bold]Mine[/] :smile:"\n')
    assert play(path, "rules\n").out.count("[bold]Mine[/] :smile:") == 2


def test_suits_become_letters_where_the_output_lacks_their_symbols(play, monkeypatch):
    written = io.BytesIO()
    with monkeypatch.context() as patch, io.TextIOWrapper(written, "ascii") as stream:
        patch.setattr(sys, "stdout", stream)
        play("caribbean-stud", SCRIPT, rounds=[FULL_HOUSE])
        assert b"Kh Kd Ks 4c 4d" in written.getvalue()


def test_only_the_full_screen_needs_the_extra(play, monkeypatch):
    monkeypatch.setattr(play_module, "_has_screen", lambda: True)
    monkeypatch.delitem(sys.modules, "housepoker.terminal.screen.app", raising=False)
    for name in ["textual", *(name for name in sys.modules if name.startswith("textual."))]:
        monkeypatch.setitem(sys.modules, name, None)
    run = play("pai-gow", "")
    assert run.code == 2
    assert ".[tui]" in run.err
    assert balance(play("pai-gow", "", "--plain")) == "1,000.00"


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_a_killed_session_finishes_its_round(tmp_path):
    path = tmp_path / "rounds.jsonl"
    command = [sys.executable, "-m", "housepoker", "play", "pai-gow", "--history", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"bet 5\ndeal\n")
        process.stdin.flush()
        assert any(b"Your move" in line for line in process.stdout)
        process.terminate()
        assert b"Final balance" in process.stdout.read()
    assert process.returncode == 128 + signal.SIGTERM
    assert RoundHistory.from_json(path.read_text()).round.status == "settled"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    ("during", "final"), [("bet", "1,000.00"), ("deal", "1,150.00"), ("raise", "1,150.00")]
)
def test_a_signal_in_the_middle_of_a_move_loses_nothing(
    play, monkeypatch, tmp_path, number, during, final
):
    apply, path = Table.apply, tmp_path / "cash.csv"

    def signalled(table, seat, action):
        events = apply(table, seat, action)
        if action.type == during:
            signal.raise_signal(number)
        return events

    monkeypatch.setattr(Table, "apply", signalled)
    script = "bet 10\ndeal\nraise\n"
    run = play("caribbean-stud", script, "--cash-history", path, rounds=[FULL_HOUSE])
    assert run.code == 128 + number
    assert run.out.splitlines()[-1] == f"Final balance: {final}"
    assert path.read_text().splitlines()[-1].endswith(final.replace(",", ""))


@pytest.mark.parametrize(
    ("name", "title", "typed"),
    [
        ("tiger_9", "", "tiger 9 4"),
        ("tiger_9", "", "bet 4 on Tiger-9"),
        ("dragon", "Queen's Dragon", "queen\u2019s dragon 4"),
        ("dragon", "Queen's Dragon", "chip 4 dragon"),
        ("21_plus_3", "21+3", "21+3 4"),
        ("double", "", "side double 4"),
    ],
)
def test_a_side_bet_from_a_file_is_placed_by_its_name_or_title(play, tmp_path, name, title, typed):
    file = tmp_path / "game.toml"
    file.write_text(EXAMPLE.replace("An example", title).replace(".example", f".{name}"))
    trips = stack("7s 7h 7d Kc 9d 4h 2c", dealer="Qs Jh 9c 8d 5s 3h 2d")
    run = play(file, f"bet 10\n{typed}\npaytable\ndeal\nw\n", rounds=[trips])
    assert (run.err, balance(run)) == ("", "1,014.00")
    assert re.search(r"Trips +7 to 2", run.out)


def test_a_bet_is_typed_as_the_hint_says_it_and_a_forced_fold_is_foretold(play):
    run = play("ultimate-texas-holdem", "bet 10\ndeal\nbet 4x\n")
    assert re.search(r"Play +40\.00", run.out)
    assert "would have to fold" not in run.out
    assert "would have to fold" in play("caribbean-stud", "bet 10\n", "--balance", 20).out
