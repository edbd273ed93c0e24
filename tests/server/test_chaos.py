"""Bots play every game while servers are killed, connections drop and an operator steps in."""

import asyncio
import json
import random
import re

import pytest
from sqlalchemy import select

from housepoker.ledger import schema
from housepoker.rules import load_rules, preset_names
from tests.marks import slow
from tests.server.bots import Bot
from tests.server.client import Client, cards_in, operator_of
from tests.server.databases import KINDS
from tests.server.harness import wait_for


def seat_bots(servers):
    """Each player sits at two games at once, with one wallet."""
    clients = []
    names = [
        rules.name
        for rules in map(load_rules, preset_names())
        for _ in range(min(rules.seats, 2 + rules.player_banking))
    ]
    half = (len(names) + 1) // 2
    for number, game in enumerate(names):
        if number < half:
            banks = any("banking" in name for name in names[number::half])
            currency = "USD" if banks else ("EUR", "GBP", "USD")[number % 3]
            client = Client.guest(servers[0], currency=currency)
        else:
            client = clients[number - half].at(servers[0])
        client.table = client.post(f"/games/{game}/seat")["id"]
        clients.append(client)
    return [Bot(client, servers, seed) for seed, client in enumerate(clients)]


def meddle(operator, chance, *, discontinue):
    """Void a round with a forfeit, and move the rates under the rounds that are in play."""
    tables = operator.get("/operator/tables")["tables"]
    for table in chance.sample(tables, len(tables)):
        order = {"round": table["round"], "offenders": [1], "reason": "Talk about held cards."}
        answer = operator.raw("POST", f"/operator/tables/{table['id']}/void", json=order)
        if answer.is_success:
            break
        assert answer.json()["error"]["code"] in ("stale", "bad_seat")
    for pair in ("EUR/USD", "USD/GBP"):
        operator.put(f"/operator/rates/{pair}", rate=f"{chance.uniform(0.5, 2):.4f}")
    if discontinue:
        path = "/operator/jackpots/caribbean-stud/discontinue"
        operator.post(path, notice="Ends today.", successor="caribbean-poker")


async def play_through_kills(servers, bots, operator, kills):
    chance = random.Random(kills)
    playing = asyncio.gather(*(bot.run() for bot in bots))

    def actions():
        return sum(len(bot.acknowledged) for bot in bots)

    async def wait_until(condition):
        await asyncio.to_thread(wait_for, lambda: condition() or playing.done(), 120)

    for left in range(kills, 0, -1):
        # Counting actions, so that each kill falls in the middle of play on any machine.
        goal = actions() + chance.randint(5, 40)
        await wait_until(lambda goal=goal: actions() >= goal)
        await asyncio.to_thread(meddle, operator, chance, discontinue=left == 2)
        await asyncio.sleep(chance.uniform(0, 0.05))
        await asyncio.to_thread(chance.choice(servers).restart)
    await wait_until(
        lambda: all(bot.state and bot.state["view"]["round_number"] > 3 for bot in bots)
    )
    for bot in bots:
        bot.stopping = True
    await playing


def may_see(played, player, game, *, settled, street=0):
    """From the rules of the games, and not from the table's own code."""
    rules, dealer, board = load_rules(game), played["dealer"], played.get("board", [])
    if settled:
        cards = {*dealer, *board}
    elif rules.family == "streets":
        shown = list(rules.streets.values())[street].board
        cards = {*dealer[len(dealer) - rules.dealer_up :], *board[:shown]}
    else:
        cards = set(dealer[-1:] if rules.family == "stud" else dealer * rules.dealer_face_up)
    for hand in played["hands"]:
        if hand["player"] == str(player):
            cards |= {*hand["dealt"], *hand["cards"]}
        elif settled and hand["decision"] != "fold":
            cards |= set(hand["cards"])
    return cards


def check_what_was_shown(servers, bots):
    rows = servers[0].rows(select(schema.rounds))
    stored = {(row.table_id, row.number): json.loads(row.history)["round"] for row in rows}
    commitments = {(row.table_id, row.number): row.commitment for row in rows}
    checked = 0
    for bot in bots:
        for message in (m for m in bot.heard if m["type"] in ("table", "done")):
            state = message["table"]
            shown, fair = state["view"]["round"], state["fairness"]
            assert commitments.get((bot.table, fair["round"])) in (None, fair["commitment"])
            if not shown or not (played := stored.get((bot.table, shown["number"]))):
                continue
            settled, street = shown["status"] == "settled", shown["street"]
            allowed = may_see(played, bot.player, state["game"], settled=settled, street=street)
            assert cards_in(state) <= allowed
            if before := stored.get((bot.table, shown["number"] - 1)):
                allowed |= may_see(before, bot.player, state["game"], settled=True)
            assert cards_in(message["events"]) <= allowed
            for hand, kept in zip(shown["hands"], played["hands"], strict=True):
                assert hand["dealt"] in (None, kept["dealt"]), "the cards changed after a crash"
            checked += 1
    assert checked > len(rows)

    coming = (json.loads(row.service) for row in servers[0].rows(select(schema.tables)))
    seeds = {row.server_seed for row in rows} | {played["seed"] for played in stored.values()}
    seeds |= {service["server_seed"] for service in coming}
    logs = "".join(server.log for server in servers)
    for text in (logs, *(json.dumps(bot.heard) for bot in bots)):
        assert not seeds & set(re.findall("[0-9a-f]{64}", text))
        # Transfers name players by their ids, and tell of a folded hand's bonus.
        assert not re.search(r"(wallet|stakes|cover):\d", text)
    assert not cards_in(logs)
    assert not any(bot.client.session["token"] in logs for bot in bots)


@pytest.mark.parametrize(
    ("db", "processes", "kills"),
    [
        ("sqlite", 1, 3),
        slow("postgres", 2, 3),
        *(
            pytest.param(db, *size, marks=pytest.mark.exhaustive)
            for db in KINDS
            for size in ((1, 5), (2, 200))
        ),
    ],
    indirect=["db"],
)
def test_every_acknowledged_action_is_there_once(serve, db, processes, kills):
    options = "--turn-seconds", 3, "--starting-balance", 10**6, "--log-level", "debug"
    servers = [serve(db, *options) for _ in range(processes)]
    operator, bots = operator_of(servers[0]), seat_bots(servers)
    asyncio.run(play_through_kills(servers, bots, operator, kills))
    assert [server.stop() for server in servers] == [0] * processes

    stored = servers[0].rows(select(schema.actions))
    assert {(row.player_id, row.id): (row.table_id, row.version) for row in stored} == {
        (bot.player, name): (bot.table, version)
        for bot in bots
        for name, version in bot.acknowledged.items()
    }
    assert len({(row.table_id, row.version) for row in stored}) == len(stored)
    audit = servers[0].audit()
    assert audit["problems"] == []
    assert audit["rounds"] >= 3 * len(preset_names())
    assert not any('"fault"' in server.log for server in servers)
    check_what_was_shown(servers, bots)
    repeats, drops = (sum(getattr(bot, key) for bot in bots) for key in ("repeats", "drops"))
    print(f"{kills} kills, {drops} drops: {len(stored)} actions, {repeats} repeats; audit {audit}")
