"""`housepoker serve`: the casino."""

import re
from typing import Literal

import typer

from housepoker.cli.options import DB, option
from housepoker.errors import InputError
from housepoker.extras import needs_extra

MAX_STARTING_CENTS = 10**11


def serve(
    host: str = option("H", "The address to listen on.", "127.0.0.1"),
    port: int = typer.Option(8000, metavar="P", min=0, max=65535, help="0 takes any free port."),
    db: str = DB,
    rules: list[str] | None = option("GAME", "Host this rule file too. May be repeated."),
    presets: bool = typer.Option(True, help="Whether to host every preset."),
    currency: list[str] | None = option(
        "CODE", "Offer this currency; the first is the default. Default: USD, EUR and GBP."
    ),
    starting_balance: str = option("AMOUNT", "What a new player gets.", "10000"),
    turn_seconds: float = option("S", "The time to play a hand; half of it to bet.", 60),
    idle_seconds: float = option("S", "How long an idle table keeps its players.", 900),
    session_hours: float = option("H", "How long a sign-in lasts.", 720),
    allow_host: list[str] | None = option(
        "NAME", "A domain name that players reach this server by."
    ),
    trust_proxy: list[str] | None = option(
        "ADDRESS", "A proxy whose X-Forwarded headers to believe."
    ),
    rate_limits: bool = typer.Option(True, help="Turn them off only for your own bots and tests."),
    log_level: Literal["debug", "info", "warning", "error"] = typer.Option(
        "info", help="debug logs each request."
    ),
) -> None:
    """Host the games for many players, in a browser or through the API."""
    from housepoker.money import parse_amount
    from housepoker.rules import load_rules, preset_names
    from housepoker.server.settings import Settings
    from housepoker.table.meter import read_currency

    with needs_extra("server", "housepoker serve"):
        from housepoker.server import logs, process

    own = [load_rules(game) for game in rules or ()]
    games = {name: load_rules(name) for name in preset_names()} if presets else {}
    for game in own:
        if any(other.name == game.name and other != game for other in own):
            raise InputError(f"two rule files are named {game.name!r}: give each its own name")
        if "/" in game.name or not game.name.strip("."):
            raise InputError(f"the name {game.name!r} cannot be part of a web address: change it")
        games[game.name] = game
    if not games:
        raise InputError("there is no game to host: with --no-presets, give --rules")
    cents = parse_amount(starting_balance, "the starting balance")
    if cents > MAX_STARTING_CENTS:
        raise InputError(f"the starting balance is at most {MAX_STARTING_CENTS // 100:,}")
    codes = (code for given in currency or () for code in given.replace(",", " ").split())
    settings = Settings(
        games=tuple(games.values()),
        currencies=tuple(dict.fromkeys(map(read_currency, codes))) or Settings.currencies,
        starting_balance_cents=cents,
        turn_seconds=_within(turn_seconds, "--turn-seconds", 86_400),
        idle_seconds=_within(idle_seconds, "--idle-seconds", 31_536_000),
        session_seconds=_within(session_hours, "--session-hours", 8_760) * 3600,
        allowed_hosts=(host.lower(), *map(_host_name, allow_host or ())),
        rate_limits=rate_limits,
    )
    logs.configure(log_level)
    process.run(db, settings, host, port, [_proxy(given) for given in trust_proxy or ()])


def _within(value: float, option: str, most: int) -> float:
    if not 0 < value <= most:
        raise InputError(f"{option} must be more than 0, and at most {most:,}")
    return value


def _host_name(given: str) -> str:
    """People paste a whole address as often as a name."""
    match = re.fullmatch(r"(?:https?://)?([\w.-]+?)\.?(?::[0-9]+)?/?", given.strip().lower())
    try:
        return (match[1] if match else "..").encode("idna").decode()
    except UnicodeError:
        raise InputError(f"--allow-host takes a domain name, not {given[:80]!r}") from None


def _proxy(given: str) -> str:
    from ipaddress import ip_network

    try:
        return str(ip_network(given.strip(), strict=False))
    except ValueError:
        raise InputError(
            f"--trust-proxy takes an address or a network, not {given[:80]!r}"
        ) from None
