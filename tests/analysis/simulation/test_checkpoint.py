import dataclasses
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

import housepoker as hp
from housepoker.analysis.scenario import read_scenario
from housepoker.analysis.simulation import CheckpointError, checkpoint
from housepoker.analysis.simulation.job import read_job
from housepoker.analysis.simulation.result import summarise
from housepoker.analysis.simulation.tally import Run, Tally
from tests.analysis.simulation.dask_processes import wait_until
from tests.marks import slow_but

BLOCK = hp.BLOCK_ROUNDS
STORED = Path(__file__).parent / "stored"
JACKPOT = {"strategy": "basic", "side_bets": "jackpot"}
SAMPLES = {
    "stud": ("caribbean-stud", JACKPOT),
    "pai-gow": ("pai-gow-banking", {"seats": 2, "side_bets": {"fortune": 5}}),
}
"""Each stored file is `simulate(game, 2 * BLOCK, seed=1, **options, checkpoint=file)`."""


def timeless(result):
    return dataclasses.replace(result, seconds=0, interrupted=False)


def body_of(file):
    return json.loads(file.read_bytes().splitlines()[1])


def sealed(document):
    """A file as docs/simulation.md describes it."""
    body = json.dumps(document).encode()
    checksum = hashlib.sha256(body).hexdigest()
    return f"housepoker-checkpoint 2 {len(body)} {checksum}\n".encode() + body + b"\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.checkpoint"


@pytest.fixture
def saved(file):
    hp.simulate("caribbean-stud", 3 * BLOCK, 1, checkpoint=file, **JACKPOT)
    return file


def refusal(file, game="caribbean-stud", **changes):
    before = file.read_bytes()
    with pytest.raises(CheckpointError) as error:
        hp.simulate(game, **{"rounds": 4 * BLOCK} | JACKPOT | changes, checkpoint=file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]
    assert str(file) in str(error.value)
    return str(error.value)


def test_a_killed_run_goes_on_to_the_same_result(file, cli):
    game = ["simulate", "caribbean-stud", "--strategy=basic", "--side-bet=jackpot", "--json"]
    # Held after its second part, so that it is killed in mid-run on a machine of any speed.
    script = f"""
import time, housepoker as hp
parts = []
def hold(done, total):
    parts.append(done)
    if len(parts) == 2:
        print(done, flush=True)
        time.sleep(600)
hp.simulate("caribbean-stud", 5e6, threads=1, checkpoint={str(file)!r}, progress=hold, **{JACKPOT})
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        reached = int(process.stdout.readline())
        process.kill()
    assert process.returncode == -signal.SIGKILL
    stored = body_of(file)
    assert 0 < stored["rounds"] <= reached < 5e6
    resumed = cli(*game, "--checkpoint", file).json
    straight = cli(*game, "--rounds=5e6", "--seed", stored["seed"]).json
    assert resumed | {"seconds": 0} == straight | {"seconds": 0}


def test_a_running_command_keeps_saving_whole_files(file):
    command = ["simulate", "pai-gow", "--rounds=1e15", "--threads=1", f"--checkpoint={file}"]
    seen = set()
    with subprocess.Popen([sys.executable, "-m", "housepoker", *command]) as process:
        try:
            wait_until(file.exists)
            wait_until(lambda: seen.add(body_of(file)["rounds"]) or len(seen) > 1)
        finally:
            process.kill()
    assert all(rounds % BLOCK == 0 for rounds in seen)


def test_ctrl_c_saves_all_that_was_done(file):
    def stop(done, total):
        if done > 5 * BLOCK:
            raise KeyboardInterrupt

    with pytest.raises(hp.SimulationInterrupted) as stopped:
        hp.simulate("pai-gow", 1e15, threads=1, checkpoint=file, progress=stop)
    done = stopped.value.result
    assert body_of(file)["rounds"] == done.rounds
    reported = []
    more = hp.simulate(
        "pai-gow", done.rounds + 5, checkpoint=file, progress=lambda n, _: reported.append(n)
    )
    assert reported == [done.rounds + 5]
    assert more.seconds > done.seconds
    assert timeless(more) == timeless(hp.simulate("pai-gow", done.rounds + 5, done.seed))


@pytest.mark.parametrize("written", [False, True])
def test_ctrl_c_in_the_middle_of_a_save(file, monkeypatch, written):
    def interrupted(*terms, write=checkpoint.write_whole):
        monkeypatch.undo()
        if written:
            write(*terms)
        raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "write_whole", interrupted)
    with pytest.raises(hp.SimulationInterrupted) as stopped:
        hp.simulate("pai-gow", 1e15, checkpoint=file)
    assert body_of(file)["rounds"] == stopped.value.result.rounds


@pytest.mark.parametrize("name", slow_but(SAMPLES, "stud"))
def test_a_run_is_extended_and_repeated(file, name):
    game, options = SAMPLES[name]
    seed = hp.simulate(game, 3, checkpoint=file, **options).seed
    for rounds in (3, BLOCK - 1, BLOCK, BLOCK, BLOCK + 1, 6 * BLOCK + 9, 6 * BLOCK + 2):
        straight = timeless(hp.simulate(game, rounds, seed, **options))
        assert timeless(hp.simulate(game, rounds, checkpoint=file, **options)) == straight
        assert timeless(hp.simulate(game, checkpoint=file, **options)) == straight
        assert body_of(file)["rounds"] == rounds // BLOCK * BLOCK


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "pai-gow", "strategy": None, "side_bets": None}, "other rules: 'caribbean-stud'"),
        ({"game": "caribbean-poker"}, "other rules: seats is 1 there, 5 here"),
        ({"rules": {"paytable": {"flush": 6}}}, "paytable.flush is 5 there, 6 here"),
        ({"rules": {"max_payout": 900}}, "max_payout is off there, 900 here"),
        ({"rules": {"jackpot": {"contribution": 0.5}}}, "contribution is 75% there, 50% here"),
        ({"strategy": "optimal"}, "another strategy: 'basic' there, 'optimal' here"),
        ({"ante": 2}, "other stakes: the ante is 1.00 there, 2.00 here"),
        ({"side_bets": None}, "side bets are jackpot 1.00 there, none here"),
        ({"meter": 7000}, "meter is 5,000.00 there, 7,000.00 here"),
        ({"seed": 0}, "another seed: 1 there, 0 here"),
        ({"rounds": BLOCK}, "already holds 196,608 rounds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_runs_checkpoint_is_refused(saved, changes, cause):
    changes = dict(changes)
    game = hp.load_rules(changes.pop("game", "caribbean-stud"), **changes.pop("rules", {}))
    assert cause in refusal(saved, game, **changes)


def test_pai_gow_terms_are_compared(file):
    game, plain = "pai-gow-banking", {"strategy": None, "side_bets": None}
    hp.simulate(game, BLOCK, checkpoint=file)
    assert "house_way is not the same" in refusal(
        file, hp.load_rules(game, house_way="foxwoods"), **plain
    )
    assert "another strategy" in refusal(file, game, **plain | {"strategy": "foxwoods"})
    assert "another strategy" in refusal(file, game, **plain | {"strategy": "optimal"})
    assert "the house's there, the player's here" in refusal(file, game, banker=True, **plain)
    assert "seats are 1 there, 3 here" in refusal(file, game, seats=3, **plain)
    assert hp.simulate(game, strategy="classic", checkpoint=file).rounds == BLOCK


def test_a_renamed_game_is_the_same_game(saved):
    renamed = hp.load_rules("caribbean-stud", name="mine", title="Mine", description="Reworded.")
    assert hp.simulate(renamed, checkpoint=saved, **JACKPOT).game == "mine"


def test_a_rule_key_newer_than_the_file_has_its_default(saved):
    document = body_of(saved)
    del document["job"]["rules"]["jackpot"]["top_up"], document["job"]["rules"]["table_boxes"]
    saved.write_bytes(sealed(document))
    without = hp.load_rules("caribbean-stud", jackpot={"top_up": False})
    assert "jackpot.top_up" in refusal(saved, without)
    assert hp.simulate("caribbean-stud", checkpoint=saved, **JACKPOT).rounds == 3 * BLOCK


@pytest.mark.parametrize("name", SAMPLES)
def test_a_checkpoint_of_the_first_release_goes_on(file, name):
    """This fails if the format changes, or the core's keys, or what a seed deals."""
    game, options = SAMPLES[name]
    shutil.copy(STORED / f"{name}-v1.checkpoint", file)
    assert body_of(file)["rounds"] == 2 * BLOCK
    resumed = hp.simulate(game, 3 * BLOCK, checkpoint=file, **options)
    assert timeless(resumed) == timeless(hp.simulate(game, 3 * BLOCK, 1, **options))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:10], "is cut off"),
        (lambda data: data[:50], "is cut off"),
        (lambda data: data[: data.index(b"\n")], "is cut off"),
        (lambda data: data[:-2], "is cut off"),
        (lambda data: data.replace(b'"seed":1,', b'"seed":2,'), "checksum"),
        (lambda data: data + data, "is damaged"),
        (lambda data: data[:-200] + bytes(200), "is damaged"),
        (lambda data: data.replace(b"checkpoint 2 ", b"checkpoint 3 "), "format 3, newer"),
        (lambda data: data.replace(b"checkpoint 2 ", b"checkpoint 2 99999"), "too large"),
        (lambda data: b'extends = "pai-gow"\n', "some other file"),
        (lambda data: b"\x89PNG\r\n" + data, "some other file"),
        (lambda data: sealed([]), "not those of a run"),
    ],
)
def test_a_spoilt_file_is_refused(saved, spoil, cause):
    saved.write_bytes(spoil(saved.read_bytes()))
    assert cause in refusal(saved)


def test_no_flipped_bit_goes_unnoticed(saved):
    data = saved.read_bytes()
    for place in (*range(100), *range(100, len(data), 37)):
        saved.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        refusal(saved)


@pytest.mark.parametrize(
    "change",
    [
        {"rounds": 2 * BLOCK},
        {"rounds_wanted": 10**16},
        {"seed": 2**64},
        {"seed": "1"},
        {"meter_microcents": -1},
        {"seconds": float("nan")},
        {"counts": [[[999] * 8, 3 * BLOCK, 0]]},
        {"counts": None},
        {"job": {}},
    ],
    ids=str,
)
def test_impossible_contents_are_refused_despite_their_checksum(saved, change):
    saved.write_bytes(sealed(body_of(saved) | change))
    assert "not those of a run" in refusal(saved)


def test_rules_of_a_later_release_are_refused(saved):
    document = body_of(saved)
    document["job"]["rules"]["format"] = 99
    saved.write_bytes(sealed(document))
    assert "upgrade housepoker" in refusal(saved)


def test_a_huge_file_is_refused_unread(saved):
    os.truncate(saved, 10**11)
    with pytest.raises(CheckpointError, match="too large: the limit is 256 MiB"):
        hp.simulate("caribbean-stud", checkpoint=saved, **JACKPOT)
    assert saved.stat().st_size == 10**11


def test_a_file_that_passed_through_windows_opens(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    assert hp.simulate("caribbean-stud", 4 * BLOCK, checkpoint=saved, **JACKPOT).seed == 1
    assert body_of(saved)["rounds"] == 4 * BLOCK


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing/run", "there is no folder"),
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("", "the name is empty"),
        ("pipe", "not an ordinary file"),
        ("x" * 300, "too long"),
        ("loop", "[Ss]ym"),
        ("a\0b", "null"),
        pytest.param(
            "locked/run",
            "Permission denied",
            marks=pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere"),
        ),
    ],
    ids=lambda value: value[:20].strip("\0"),
)
def test_an_unwritable_path_is_reported_before_any_round(tmp_path, monkeypatch, name, cause):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    Path("loop").symlink_to("loop")
    # As from Python 3.14, where it hides every error.
    monkeypatch.setattr(Path, "exists", os.path.exists)
    Path("locked").mkdir(0o500)
    with pytest.raises(CheckpointError, match=f"cannot write the checkpoint .*{cause}"):
        hp.simulate("pai-gow", 1e15, checkpoint=name, progress=lambda *_: pytest.fail("it ran"))


def test_a_full_disk_leaves_the_last_checkpoint(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal(saved)


def test_the_next_run_removes_what_a_kill_during_a_save_left(file):
    script = f"""
import os, housepoker as hp
os.fsync = lambda _: os._exit(9)
hp.simulate("pai-gow", {BLOCK}, checkpoint={str(file)!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    (draft,) = file.parent.iterdir()
    hp.simulate("pai-gow", BLOCK, checkpoint=file.with_name("other"))
    assert draft.exists()
    hp.simulate("pai-gow", BLOCK, checkpoint=file)
    assert sorted(each.name for each in file.parent.iterdir()) == ["other", file.name]


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_file_that_windows_holds_open_is_waited_for(saved, monkeypatch, refusals):
    waits = []

    def replace(draft, path, replace=Path.replace):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("housepoker.analysis.files.sleep", waits.append)
    if refusals > 10:
        assert "Access is denied" in refusal(saved)
        assert 1 < sum(waits) < 6
    else:
        hp.simulate("caribbean-stud", 4 * BLOCK, checkpoint=saved, **JACKPOT)
        assert body_of(saved)["rounds"] == 4 * BLOCK


def test_two_runs_do_not_share_a_file(file):
    def second_run(done, total):
        if body_of(file)["seed"] == 1:
            file.unlink()
            hp.simulate("pai-gow", BLOCK, 2, checkpoint=file)

    with pytest.raises(CheckpointError, match="perhaps a second run"):
        hp.simulate("pai-gow", 9 * BLOCK, 1, threads=1, checkpoint=file, progress=second_run)
    assert body_of(file)["seed"] == 2


def test_a_link_is_followed(saved):
    link = saved.with_name("link")
    link.symlink_to(saved)
    hp.simulate("caribbean-stud", 5 * BLOCK, checkpoint=link, **JACKPOT)
    assert link.is_symlink()
    assert body_of(saved)["rounds"] == 5 * BLOCK


def pai_gow_counts(wins, pushes, losses):
    return Counter({(n, *[0] * 7): count for n, count in enumerate((wins, pushes, losses))})


def test_a_tally_of_the_most_rounds_is_priced_exactly():
    wins, pushes, losses = 291_195_000_000_001, 404_958_000_000_002, 303_846_999_999_997
    job = read_job(read_scenario("pai-gow", ante="999.99"))
    result = summarise(job, Run(1, 10**15, Tally(10**15, pai_gow_counts(wins, pushes, losses))))
    # The commission on 999.99 is 49.99. The sums are beyond 64 bits of cents, and any float.
    win, loss = 95_000, 99_999
    net = wins * win - losses * loss
    assert result.outcomes == {"win": wins, "push": pushes, "loss": losses}
    assert result.net_cents == net
    assert result.to_dict()["net"] == f"-{-net // 100}.{-net % 100:02}"
    assert result.house_edge == -net / (loss * 10**15)
    mean = Decimal(net) / 10**15
    spread = wins * (win - mean) ** 2 + pushes * mean**2 + losses * (loss + mean) ** 2
    error = (spread / (10**15 - 1) / 10**15).sqrt() / loss
    assert result.standard_error == pytest.approx(float(error), rel=1e-14, abs=0)


def test_the_last_blocks_of_the_most_rounds_are_played(file):
    before = (10**15 // BLOCK - 1) * BLOCK
    wins, losses = 29 * 10**13, 30 * 10**13
    counts = pai_gow_counts(wins, before - wins - losses, losses)
    job = read_job(read_scenario("pai-gow"))
    file.write_bytes(checkpoint.encode(job, Run(1, 10**15, Tally(before, counts))))
    result = hp.simulate("pai-gow", checkpoint=file)

    deals = hp.deal("pai-gow", 10**15 - before, 1, first_block=before // BLOCK)
    assert (deals[:100] != hp.deal("pai-gow", 100, 1, first_block=before // BLOCK % 2**32)).any()
    for row in deals.tolist():
        mine, dealers = hp.house_way(row[:7]), hp.house_way(row[7:])
        won = (mine.front_value > dealers.front_value) + (mine.back_value > dealers.back_value)
        wins, losses = wins + (won == 2), losses + (won == 0)
    assert result.rounds == 10**15
    assert result.outcomes == {"win": wins, "push": 10**15 - wins - losses, "loss": losses}
    assert result.net_cents == 475 * wins - 500 * losses


def test_the_meter_is_right_in_the_last_blocks(file):
    before = (10**15 // BLOCK - 1) * BLOCK
    # With fixed prizes alone and a full meter, it gains 75 cents a round and loses the prizes.
    rules = hp.load_rules("caribbean-stud", jackpot={"meter_shares": False})
    job = read_job(read_scenario(rules, "always-raise"), side_bets="jackpot")
    folds, meter = Counter({(0,) * 9: before}), 500_000 + 75 * before
    file.write_bytes(checkpoint.encode(job, Run(1, 10**15, Tally(before, folds, meter * 10**6))))
    result = hp.simulate(rules, strategy="always-raise", side_bets="jackpot", checkpoint=file)

    deals = hp.deal(rules, 10**15 - before, 1, first_block=before // BLOCK)
    hands = Counter(hp.evaluate(row[:5]).category for row in deals.tolist())
    prizes = 500 * hands["four_of_a_kind"] + 100 * hands["full_house"] + 50 * hands["flush"]
    assert result.meter == 5000 + 75 * 10**13 - prizes
    assert result.wagers[1].net == prizes - 10**15


def test_a_run_keeps_its_stored_strategy_unless_given_another(file):
    """The default in the face-up game was once its house way."""
    game = "pai-gow-face-up"
    hp.simulate(game, BLOCK, 1, strategy="house-way", checkpoint=file)
    resumed = hp.simulate(game, 2 * BLOCK, checkpoint=file)
    assert timeless(resumed) == timeless(hp.simulate(game, 2 * BLOCK, 1, strategy="house-way"))
    assert "'house-way' there" in refusal(file, game, strategy="optimal", side_bets=None)
