"""Provably fair deals: how seeds become a shuffle, and checking an exported round.

This module needs nothing beyond the base install.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from housepoker.games.records import Json, Strict
from housepoker.table import HistoryError, RoundHistory
from housepoker.table.codec import load, pop_header, read_object

FORMAT = "housepoker-deal"
VERSION = 1
MAX_EXPORT_BYTES = 1_100_000
CLIENT_SEED = "[A-Za-z0-9_-]{1,64}"
_WHAT = "an exported round"


def new_server_seed() -> str:
    return secrets.token_hex(32)


def commitment(server_seed: str) -> str:
    return sha256(bytes.fromhex(server_seed)).hexdigest()


def deck_seed(server_seed: str, client_seeds: Mapping[int, str]) -> bytes:
    lines = ["housepoker-deal-1", server_seed]
    lines += [f"{seat}:{seed}" for seat, seed in sorted(client_seeds.items())]
    return sha256("".join(f"{line}\n" for line in lines).encode("ascii")).digest()


def seeds_to_json(client_seeds: Mapping[int, str]) -> list[Json]:
    return [{"seat": seat, "seed": seed} for seat, seed in sorted(client_seeds.items())]


@dataclass(frozen=True, slots=True)
class ClientSeed(Strict):
    seat: int
    seed: str


@dataclass(frozen=True, slots=True)
class Export(Strict):
    table: int
    game: str
    commitment: str
    server_seed: str
    client_seeds: tuple[ClientSeed, ...]
    history: Json


def read_export(document: bytes) -> Export:
    fields = read_object(document, _WHAT, HistoryError, MAX_EXPORT_BYTES)
    pop_header(fields, FORMAT, VERSION, _WHAT, HistoryError)
    return load(Export, fields, _WHAT, HistoryError)


def verify(export: Export) -> RoundHistory:
    """Raise `HistoryError` unless the seeds give these cards, and the cards this money."""
    history = RoundHistory.from_json(export.history)
    if export.game != history.rules.name:
        raise HistoryError("the round's game is not the one that its rules name")
    seeds = {given.seat: given.seed for given in export.client_seeds}
    if len(seeds) < len(export.client_seeds):
        raise HistoryError("a seat has two client seeds")
    check_seeds(history, export.commitment, export.server_seed, seeds)
    return history


def check_seeds(
    history: RoundHistory, committed: str, server_seed: str, client_seeds: Mapping[int, str]
) -> None:
    if not re.fullmatch("[0-9a-f]{64}", server_seed):
        raise HistoryError("the server seed is not 64 hexadecimal digits in lower case")
    if commitment(server_seed) != committed:
        raise HistoryError("the server seed does not match the commitment")
    if not all(re.fullmatch(CLIENT_SEED, seed) for seed in client_seeds.values()):
        raise HistoryError("a client seed is not 1 to 64 letters, digits, - or _")
    if history.round.seed != deck_seed(server_seed, client_seeds).hex():
        raise HistoryError("the cards were not dealt from these seeds")
