import asyncio
from contextlib import closing

import pytest

from housepoker import advise
from housepoker.analysis.strategy.guide import guide_of
from housepoker.ledger import schema
from housepoker.ledger.database import Database
from housepoker.rules import load_rules, preset_names
from housepoker.server.trainer import drill, mistakes, progress, stock
from housepoker.server.trainer.hints import hint_for, hint_of
from housepoker.server.trainer.positions import Position, kind_of
from housepoker.table import stack
from housepoker.table.views import knowledge
from tests.server.client import FULL_HOUSE_WINS, PASSWORD, Client, at_once, refused
from tests.server.databases import postgres_first, sqlite_first
from tests.server.harness import wait_for
from tests.server.stored_casino import STORED, stored_casino_in
from tests.server.test_coach import dealt

STUD, RULES = "/trainer/games/caribbean-stud", load_rules("caribbean-stud")
NO_WAIT = {
    "server.trainer.mistakes.INTERVALS_SECONDS": (0, 3600),
    "server.trainer.stock.SEARCH_SECONDS": 0,
}
# A position as the first trainer stored it: a full house, where raising is said to be worth 7.5.
FULL_HOUSE = Position.model_validate_json((STORED / "position-1.json").read_text())
RAISE, FOLD = {"type": "raise"}, {"type": "fold"}


@pytest.fixture
def tx(tmp_path):
    with closing(Database(str(tmp_path / "casino.db"), create=True)) as database:
        database.upgrade()
        with database.connect() as connection, database.transaction(connection, write=True) as tx:
            yield tx


def test_a_move_that_was_stored_without_a_tag_gets_it():
    stored = FULL_HOUSE.model_dump(exclude={"moves": {"__all__": {"tag"}}})
    stored["moves"][0]["house_way"] = True
    assert [move.tag for move in Position.model_validate(stored).moves] == ["house way", ""]


def ask(tx, seconds, new=None):
    asked = drill.ask(tx, 1, RULES, 1000 * seconds, new)
    return asked and drill.question_of(RULES, *asked)


def answer(tx, seconds, action, new=None, *, helped=False):
    question = ask(tx, seconds, new)
    if helped:
        drill.help_with(tx, 1, RULES, question.id)
    return drill.mark(tx, 1, RULES, question.id, action, 1000 * seconds)[1]


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_played_right(tx):
    marked, now = answer(tx, 0, FOLD, FULL_HOUSE), 0
    assert (marked["cost"], marked["kind"]) == (8.5, "Full house")
    # Wrong again starts it afresh, and help leaves it where it was.
    plan = [(30, RAISE, False), (600, FOLD, False), (30, RAISE, False), (600, RAISE, True)]
    plan += [(600, RAISE, False), (86_400, RAISE, False), (345_600, RAISE, False)]
    for wait, action, helped in plan:
        assert (marked["returns_in_seconds"], marked["learnt"]) == (wait, False)
        now += wait
        assert ask(tx, now - 1) is None
        marked = answer(tx, now, action, helped=helped)
    assert (marked["learnt"], marked["backlog"].learning, ask(tx, 10**9)) == (True, 0, None)
    total = progress.of(tx, progress.Course(1, RULES.name, "drill")).total
    assert (total.decisions, total.correct) == (7, 5)
    assert total.cost_per_hundred == pytest.approx(100 * 2 * 8.5 / 7)


def test_only_the_latest_mistakes_are_kept_and_only_for_the_same_rules(tx, monkeypatch):
    monkeypatch.setattr(mistakes, "MOST_KEPT", 3)
    for player, at_ms in [(2, 0), *((1, at_ms) for at_ms in range(5))]:
        mistakes.add(tx, player, RULES, FULL_HOUSE, "drill", at_ms)
    kept = [(row.player_id, row.due_ms - 30_000) for row in tx.rows(schema.mistakes.select())]
    assert kept == [(2, 0), (1, 2), (1, 3), (1, 4)]
    assert mistakes.first_due(tx, 1, load_rules(RULES, paytable={"flush": 6}), 10**9) is None


def test_progress_is_summed_over_time_and_by_kind(tx):
    course = progress.Course(1, "game", "tables")
    # Fifteen hands of two decisions. The first five lose 0.3 on the second.
    for hand in reversed(range(15)):
        late = progress.Answer("Late", hand >= 5, 0.3 * (hand < 5), first=False)
        for given in progress.Answer("Early", True), late:
            progress.add(tx, course, given, hand)
    progress.add(tx, course._replace(player_id=2), progress.Answer("Early", False, 9), 0)
    found = progress.of(tx, course)
    assert [tuple(each.model_dump().values()) for each in (found.total, *found.periods)] == [
        *((30, 25, 10), (10, 5, 30, 4), (10, 10, 0, 9), (10, 10, 0, 14))
    ]
    assert [(k.kind, k.correct, k.cost_per_hundred) for k in found.kinds] == [
        *(("Late", 10, 10), ("Early", 15, 0))
    ]
    assert progress.of(tx, course, last=20).total.correct == 20


@pytest.mark.parametrize(
    ("game", "cards", "board", "kind"),
    [
        ("caribbean-stud", "As Kd 9c 6h 3s", "", "Ace-king"),
        ("caribbean-stud", "As Qd 9c 6h 3s", "", "No game"),
        ("pai-gow", "As Jk 9c 9h 3s 3d 5c", "", "Three pairs"),
        ("ultimate-texas-holdem", "As 5s", "", "Suited"),
        ("mississippi-stud", "As 5s", "5d Ad", "Two pair, with 2 shared cards"),
        ("three-card-poker", "4s 5d 6c", "", "Straight"),
    ],
)
def test_kinds_of_hand(game, cards, board, kind):
    known = FULL_HOUSE.known._replace(cards=tuple(cards.split()), board=tuple(board.split()))
    assert kind_of(load_rules(game), known) == kind


def test_a_hint_names_its_rule_and_what_is_too_little_to_learn():
    hand = "9s 7h 5d 4c 2d Qh Kd"
    table = dealt("pai-gow", stack(hand, dealer="As Ad Ah Ac Jk Ks Kc"))
    hint = hint_for(table.rules, table.view(1))
    number, rule, move = guide_of(table.rules).follow(knowledge(table.view(1)))
    assert (hint.rule.number, hint.rule.when) == (number, rule.when)
    assert set(hint.options[hint.rule.option].action["front"]) == set(move.front)
    values = [option.ev for option in advise("pai-gow", hand, ante=10).options]
    assert [option.correct for option in hint.options] == [values[0] - v < 0.005 for v in values]
    assert 1 < sum(option.correct for option in hint.options) < len(values)


SLOW = pytest.mark.exhaustive
QUICK = "caribbean-stud", "pai-gow-banking", "pai-gow-face-up", "let-it-ride"


@pytest.mark.parametrize(
    "game", [pytest.param(name, marks=() if name in QUICK else SLOW) for name in preset_names()]
)
def test_any_game_deals_decisions_that_can_be_asked_and_got_wrong(game, tx, monkeypatch):
    monkeypatch.setattr(stock, "SEARCH_SECONDS", 0.02)
    rules = load_rules(game)
    found = next(filter(None, (stock.close_decisions(rules) for _ in range(20))))
    for position in found:
        question = drill.question_of(rules, *drill.ask(tx, 1, rules, 0, position))
        assert len(question.dealer) == question.layout.dealer_shows
        assert len(question.choices) == len(position.moves) > 1
        worst = position.moves[-1].action
        stored, marked = drill.mark(tx, 1, rules, question.id, worst, 0)
        assert (stored, marked["correct"]) == (position, False)
        rule = hint_of(rules, stored).rule
        assert (rule is None) == (guide_of(rules) is None)
        assert rule is None or rule.option is not None


def test_the_decisions_are_close(monkeypatch):
    monkeypatch.setattr(stock, "SEARCH_SECONDS", 60)
    found = stock.close_decisions(RULES)
    assert len(found) >= 3
    for position in found:
        cards, (up,) = position.known[:2]
        best, other = advise(RULES, cards, up=up).options
        assert 0.005 <= best.ev - other.ev <= 0.15


def test_however_many_ask_the_search_rests(monkeypatch):
    clock, searches = [0.0], []

    def search(_):
        clock[0] += 1
        searches.append(clock[0])
        return [FULL_HOUSE] * 10

    async def draw_for_100_seconds():
        shelves = stock.Stock()
        while clock[0] < 100:
            assert await shelves.draw(RULES) is FULL_HOUSE
            await asyncio.wrap_future(shelves._shelves[RULES.fingerprint].search)
            clock[0] += 0.05
        await shelves.close()

    monkeypatch.setattr(stock, "close_decisions", search)
    monkeypatch.setattr(stock, "monotonic", lambda: clock[0])
    asyncio.run(draw_for_100_seconds())
    # Eight fill the stock, and then there is one in ten seconds.
    assert 16 <= len(searches) <= 19


def marks(player, **query):
    while True:
        found = player.call("POST", "/trainer/reviews", params=query)
        if None not in (counts := [each["mistakes"] for each in found["rounds"]]):
            return counts


@sqlite_first
def test_from_the_tables_to_the_drill_and_the_account(serve, db):
    games = "--no-presets", "--rules", "caribbean-stud", "--rules", "pai-gow"
    server = serve(db, *games, rigged=True, constants=NO_WAIT)
    ann, bob = Client.guest(server).open("caribbean-stud"), Client.guest(server)
    for aid, move in (None, "fold"), ("hint", "raise"), ("card", "raise"), (None, "raise"):
        ann.deal(1000, FULL_HOUSE_WINS)
        if aid:
            ann.get(f"/coach{ann.here}/{aid}")
        ann.act(move)
    cost = ann.get(f"/coach/rounds/{ann.table}/1")["decisions"][0]["cost"]
    ann.open("pai-gow").deal()
    ann.act("house_way")
    assert ann.get(f"/coach/rounds/{ann.table}/1")["decisions"][0]["aid"] == "house_way"
    assert at_once(*[lambda: marks(ann)] * 3) == [[0, 0, 0, 0, 1]] * 3

    ann.post("/accounts", name="Ann", password=PASSWORD)
    server.restart()
    ann = Client(server, Client(server).post("/sessions", name="Ann", password=PASSWORD))
    found = ann.get(f"{STUD}/progress", source="tables")
    tally = {"decisions": 2, "correct": 1, "cost_per_hundred": pytest.approx(50 * cost)}
    assert (found["total"], found["kinds"]) == (tally, [tally | {"kind": "Full house"}])
    for player, game in (ann, "pai-gow"), (bob, "caribbean-stud"):
        assert player.get(f"/trainer/games/{game}/progress", source="tables")["periods"] == []

    question = ann.post(f"{STUD}/question")
    assert (question["cards"], question["dealer"]) == (["Kh", "Kd", "Ks", "4c", "4d"], ["2c"])
    assert question["returning"] == {"source": "tables", "step": 0, "steps": 2}
    assert [choice["label"] for choice in question["choices"]] == ["Fold", "Raise"]
    assert ann.post(f"{STUD}/question") == question
    with refused(422, "bad_action", "not one of"):
        ann.post(f"{STUD}/answer", id=question["id"], action={"type": "check"})
    with refused(409, "stale"):
        bob.post(f"{STUD}/answer", id=question["id"], action=RAISE)
    marked = ann.post(f"{STUD}/answer", id=question["id"], action=RAISE)
    assert (marked["correct"], marked["returns_in_seconds"]) == (True, 3600)
    with refused(409, "stale", "answered already"):
        ann.post(f"{STUD}/answer", id=question["id"], action=RAISE)

    question = ann.post(f"{STUD}/question")
    assert (question["returning"], question["backlog"]) == (None, {"learning": 1, "due": 0})
    best = ann.post(f"{STUD}/hint", id=question["id"])["options"][0]["action"]
    assert ann.post(f"{STUD}/answer", id=question["id"], action=best)["aided"]
    assert ann.get(f"{STUD}/progress")["total"]["decisions"] == 1
    with refused(404, "not_found"):
        ann.post("/trainer/games/let-it-ride/question")
    with refused(401, "signed_out"):
        Client(server).post(f"{STUD}/question")
    server.check_books()


@postgres_first
def test_the_first_releases_database_gains_the_trainer(serve, db, tmp_path):
    changes = """UPDATE game_tables SET deadline_ms = 1 WHERE id = 1;
        UPDATE players SET role = 'player', password_hash = (SELECT max(password_hash) FROM players)
    """
    server = serve(stored_casino_in(db, tmp_path, changes), constants=NO_WAIT)
    zoe = Client(server, Client(server).post("/sessions", name="Zoë", password=PASSWORD))
    wait_for(lambda: len(zoe.get("/me/rounds")["rounds"]) == 3)
    # She folded a pair of aces in the first round, and king high in the second.
    assert marks(zoe)[1:] == [0, 1]
    game = "/trainer/games/caribbean-poker"
    # Nobody knows which of the rounds before the upgrade had hints.
    assert zoe.get(f"{game}/progress", source="tables")["total"]["decisions"] == 1
    assert marks(zoe, limit=1, before=3) == [1]
    assert zoe.balance == 998_500
    (due, *_) = sorted(server.rows(schema.mistakes.select()), key=lambda row: row.due_ms)
    assert Position.model_validate_json(due.position).known.cards == ("Ac", "8c", "Ah", "4c", "Kc")
    server.check_books()
