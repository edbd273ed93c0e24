"""A run's state in a file, so that it can go on after a stop. The format: docs/simulation.md."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from math import isfinite
from time import monotonic
from typing import Any

from housepoker import _core
from housepoker.analysis.files import File, writable, write_whole
from housepoker.analysis.scenario import Scenario
from housepoker.analysis.simulation.errors import CheckpointError
from housepoker.analysis.simulation.job import Job, job_from_dict, spelled
from housepoker.analysis.simulation.meter import Key
from housepoker.analysis.simulation.result import summarise
from housepoker.analysis.simulation.tally import MAX_ROUNDS, Run, Tally
from housepoker.errors import RulesError
from housepoker.money import display_amount
from housepoker.rules.values import shown

VERSION = 2
MAX_BYTES = 256 << 20
SAVE_SECONDS = 2.0

_MAGIC = b"housepoker-checkpoint "
_MAX_HEADER = 200
# Keys that change no count. A release may reword a preset, and a user may rename a file.
_LABELS = ("name", "title", "description")


class Checkpoint:
    """One job's checkpoint file. Making this proves that the file can be written."""

    def __init__(self, file: File, job: Job[Any]) -> None:
        self._path = writable(file, "the checkpoint", CheckpointError)
        self._name, self.job = str(file), job
        # The first lines that the file may have if only this run writes it; empty if it is gone.
        self._ours = {b""}
        self._unsaved: Run | None = None
        self._due = 0.0

    def resume(self, seed: int | None, wanted: int | None, *, keep_strategy: bool) -> Run | None:
        """The stored run, if there is one. `seed` and `wanted` are what the user asked for.

        With `keep_strategy`, `job` takes the stored one: a game's default may since have changed.
        """
        try:
            if (content := self._read()) is None:
                return None
            self.job, run = _decode(*content, self.job, keep_strategy)
            if seed not in (None, run.seed):
                raise CheckpointError(f"is from another seed: {run.seed} there, {seed} here")
        except CheckpointError as error:
            raise CheckpointError(
                f"the checkpoint {self._name} {error}. It is left as it was; "
                "to start afresh, name another file"
            ) from None
        if wanted is not None and wanted < run.tally.rounds:
            raise CheckpointError(
                f"the checkpoint {self._name} already holds {run.tally.rounds:,} rounds, more than "
                f"the {wanted:,} asked for; ask for at least as many, or name another file"
            )
        return run._replace(wanted=wanted or run.wanted)

    def reach(self, run: Run) -> None:
        """Note that the run has come to the end of a block, and save it if that is due."""
        self._unsaved = run
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        if self._unsaved is None:
            return
        started, content = monotonic(), encode(self.job, self._unsaved)
        if len(content) > MAX_BYTES:
            raise CheckpointError(
                f"this run has outgrown a checkpoint's limit of {MAX_BYTES >> 20} MiB; "
                f"{self._name} holds it as it last fitted"
            )
        if (found := self._header_on_disk()) not in self._ours:
            raise CheckpointError(
                f"the checkpoint {self._name} was changed by something else, perhaps a second "
                "run; give each run a file of its own"
            )
        # Both, because Ctrl-C may come just before or just after the file is replaced.
        self._ours = {b"", found, content[: content.index(b"\n") + 1]}
        write_whole(self._path, content, CheckpointError)
        self._unsaved = None
        # A large tally or a slow disk gets no more than a twentieth of the time.
        self._due = started + max(SAVE_SECONDS, 20 * (monotonic() - started))

    def _header_on_disk(self) -> bytes:
        try:
            with self._path.open("rb") as stream:
                return stream.readline(_MAX_HEADER)
        except OSError:
            return b""

    def _read(self) -> tuple[int, bytes] | None:
        try:
            with self._path.open("rb") as stream:
                self._ours.add(header := stream.readline(_MAX_HEADER))
                version, length, checksum = _read_header(header)
                if max(length, self._path.stat().st_size) > MAX_BYTES:
                    raise CheckpointError(f"is too large: the limit is {MAX_BYTES >> 20} MiB")
                body = stream.read().strip()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise CheckpointError(f"cannot be read: {error.strerror}") from None
        if len(body) < length:
            raise CheckpointError(f"is cut off: it has {len(body):,} of its {length:,} bytes")
        if len(body) > length or sha256(body).hexdigest() != checksum:
            raise CheckpointError("is damaged: its checksum does not match")
        return version, body


def encode(job: Job[Any], run: Run) -> bytes:
    """A whole file."""
    tally = run.tally
    document = {
        "written_by": _core.__version__,
        "job": job.to_dict(),
        "seed": run.seed,
        "rounds_wanted": run.wanted,
        "rounds": tally.rounds,
        "seconds": run.seconds,
        "counts": [[key, count, tally.prizes_cents[key]] for key, count in tally.counts.items()],
        "meter_microcents": tally.meter_microcents,
        "top_ups_microcents": tally.top_ups_microcents,
        "prize_squares": tally.prize_squares,
    }
    if job.jackpot and job.jackpot.rules.has_reserve:
        document["reserve_microcents"] = tally.reserve_microcents
        document["must_hit_cents"] = tally.prizes_cents[()]
    body = json.dumps(document, separators=(",", ":")).encode()
    # Version 2 changed only the keys of side bets.
    version = VERSION if job.side_bets else 1
    return _MAGIC + f"{version} {len(body)} {sha256(body).hexdigest()}\n".encode() + body + b"\n"


def _read_header(line: bytes) -> tuple[int, int, str]:
    """The version, and the length and checksum of the rest."""
    line = line.removeprefix(b"\xef\xbb\xbf")
    if not line:
        raise CheckpointError("is empty")
    if not _MAGIC.startswith(line[: len(_MAGIC)]):
        raise CheckpointError("is some other file, not a housepoker checkpoint")
    fields = line[len(_MAGIC) :].decode("latin-1")
    if (version := re.match(r"[0-9]+", fields)) and int(version[0]) > VERSION:
        raise CheckpointError(
            f"is in format {version[0]}, newer than this release reads (up to {VERSION}); "
            "upgrade housepoker"
        )
    if found := re.fullmatch(r"([12]) ([0-9]+) ([0-9a-f]{64})\s+", fields):
        return int(found[1]), int(found[2]), found[3]
    short = not line.endswith(b"\n") and len(line) < _MAX_HEADER - 3
    raise CheckpointError(f"is {'cut off' if short else 'damaged'} in its first line")


def _decode(version: int, body: bytes, job: Job[Any], keep_strategy: bool) -> tuple[Job[Any], Run]:
    try:
        document = json.loads(body)
        stored = job_from_dict(document["job"])
        if keep_strategy and type(stored) is type(job):
            name, file = stored.scenario.strategy, stored.scenario.strategy_file
            job = replace(job, scenario=replace(job.scenario, strategy=name, strategy_file=file))
        if differences := list(_differences(stored, job)):
            more = f"; and {len(differences) - 3} more" if len(differences) > 3 else ""
            raise CheckpointError(f"is from {'; '.join(differences[:3])}{more}")
        run = _read_run(document, job.upgrade if version == 1 else tuple)
        if run.tally.rounds:
            # A key that cannot be priced is found now, and not after hours of play.
            summarise(job, run)
    except CheckpointError:
        raise
    except RulesError as error:
        raise CheckpointError(f"has rules that this release cannot read ({error})") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise CheckpointError("is damaged: its contents are not those of a run") from None
    return job, run


def _read_run(document: dict[str, Any], upgrade: Callable[[Key], Key]) -> Run:
    def natural(value: object) -> int:
        if type(value) is not int or value < 0:
            raise ValueError(value)
        return value

    counts: Counter[Key] = Counter()
    prizes: Counter[Key] = Counter({(): natural(document.get("must_hit_cents", 0))})
    for numbers, count, won in document["counts"]:
        key = upgrade(tuple(map(natural, numbers)))
        counts[key] += natural(count)
        prizes[key] += natural(won)
    tally = Tally(
        natural(document["rounds"]),
        counts,
        natural(document["meter_microcents"]),
        natural(document["top_ups_microcents"]),
        +prizes,
        natural(document["prize_squares"]),
        natural(document.get("reserve_microcents", 0)),
    )
    seed, wanted = natural(document["seed"]), natural(document["rounds_wanted"])
    seconds = float(document["seconds"])
    adds_up = tally.counts.total() == tally.rounds and not tally.rounds % _core.BLOCK_ROUNDS
    in_range = max(tally.rounds, 1) <= wanted <= MAX_ROUNDS and seed < 2**64 and isfinite(seconds)
    if not (adds_up and in_range):
        raise ValueError("no run comes to this")
    return Run(seed, wanted, tally, seconds)


def _differences(there: Job[Any], here: Job[Any]) -> Iterator[str]:
    """Both sets of rules are loaded, so a key that is newer than the file has its default."""

    def both(what: str, old: object, new: object) -> str:
        return f"{what} {old} there, {new} here"

    old, new = there.scenario, here.scenario
    if old.rules.family != new.rules.family:
        yield both("other rules:", shown(old.rules.name), shown(new.rules.name))
        return
    old_rules, new_rules = (dict(_leaves(each.rules.as_table())) for each in (old, new))
    changed = [key for key in old_rules | new_rules if old_rules.get(key) != new_rules.get(key)]
    for key in changed:
        values = [rules.get(key) for rules in (old_rules, new_rules)]
        if any(isinstance(value, list) for value in values):
            yield f"other rules: {key.removesuffix('.rule')} is not the same"
        else:
            yield both(f"other rules: {key} is", *("off" if v is None else v for v in values))
    if not changed and _method(old) != _method(new):
        if old.strategy == new.strategy:
            yield f"another strategy: {shown(new.strategy)} has changed"
        else:
            yield both("another strategy:", shown(old.strategy), shown(new.strategy))
    for (what, was), now in zip(_stakes(there).items(), _stakes(here).values(), strict=True):
        if was != now:
            yield both(what, was, now)


def _method(scenario: Scenario[Any]) -> object:
    file = scenario.strategy_file
    return dict(_leaves(file.as_table())) if file else scenario.strategy


def _stakes(job: Job[Any]) -> dict[str, object]:
    bets = sorted(f"{spelled(bet)} {display_amount(cents)}" for bet, cents in job.side_bets)
    meter = "none" if job.meter_cents is None else display_amount(job.meter_cents)
    bank = "rotating" if job.rotating_bank else "the house's"
    return {
        "other stakes: the ante is": display_amount(job.scenario.ante_cents),
        "other stakes: the side bets are": ", ".join(bets) or "none",
        "other stakes: the boxes are": job.boxes,
        "another table: the first meter is": meter,
        "another table: the seats are": job.seats,
        "another table: the bank is": "the player's" if job.scenario.banker else bank,
    }


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each rule under its dotted key, without the labels."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield prefix + key, [dict(_leaves(v)) if isinstance(v, Mapping) else v for v in value]
        elif key not in _LABELS:
            yield prefix + key, value
