"""A family of games stays in its folder, and no modules import each other in a circle."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from housepoker import load_rules, preset_names
from housepoker.games.family import family_of
from housepoker.rules import Rules
from housepoker.rules.conditions import CATEGORIES
from housepoker.rules.loading import other_shelves
from housepoker.rules.values import RANK_NAMES, word

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "python" / "housepoker"
PUBLIC = ("housepoker", "housepoker.rules", "housepoker.table", "housepoker.envs")
# What declares a command's parameter, with its help as the second argument.
HELPED = ("argument", "option", "flag")

# (files, the text that they may hold, why)
ALLOWED = [
    (r"housepoker/(rules/|table/|envs/)?__init__\.py", ".*", "re-exports of released names"),
    (r".*", r"PAI_GOW(_DECK)?\b", "the released names of the joker's deck and its ranking"),
    (r"rust/bindings/src/ranking\.rs", r'"pai-gow", ', "the released name of that ranking"),
    (r"rust/core/src/error\.rs", r"only Pai Gow and its ranking", "where a joker is at home"),
    (r".*\.(py|js)", r"^streets$|\.streets\b", "a layout's streets, which any family may have"),
    (r"cli/eval\.py", "wheel|joker_in_flush", "released flags for that ranking"),
    (
        r"(cli/settle|table/ruling|analysis/exact/analysis)\.py",
        "bonus|fortune|insurance",
        "released flags, arguments and keys for three side bets",
    ),
    (
        r"(analysis/advice|server/trainer/(hints|positions))\.py",
        r"^house_way(_cost|_rule)?$|^'house[_ ]way'$",
        "released keys of advice, hints and stored positions; clients show an option's `tag`",
    ),
    (
        r"(cli/settle|table/(ruling|table|views/round)|games/layout|server/api/.*)\.py",
        "(?i:front)",
        "released arguments and keys for a hand in two parts; clients draw its `groups`",
    ),
    (
        r"(rules/(conditions|side_bet_words)|games/settlement|analysis/exact/line_counts)\.py",
        "front|back hand",
        "any side bet may be on `dealer:front` or `dealer:back`",
    ),
    (r"games/names\.py", "seven-card", "which names of hands take an article"),
]

# Words of some game that the shared code may use too, and why.
SHARED = {
    "ante bank fold raise paytable wagers progressive max_payout": "the table's, for any game",
    "board_cards dealer_cards exchange foul commission": "any layout, move or result may have them",
    "back call check hand play take_back ties trips wins_with aa": "also ordinary words, or hex",
}
# Words of one game that its rules and its layout do not hold.
UNLISTED = ("seven card", "with joker", "high hand", "low hand", "back hand", "second box")


def sources():
    found = [*PACKAGE.rglob("*"), *ROOT.glob("rust/*/src/**/*")]
    wanted = (path for path in found if path.suffix in (".py", ".js", ".css", ".html", ".rs"))
    paths = sorted(path.relative_to(ROOT) for path in wanted)
    return [path for path in paths if not {"families", "reference"} & set(path.parts)]


def any_of(names):
    """Matches a name in any style of spelling, but not as part of a word: "student"."""
    spellings = (re.sub("[-_ ]", "[-_ ]?", name) for name in sorted(names))
    return re.compile(rf"(?:(?<![a-zA-Z])|(?=[A-Z]))(?i:{'|'.join(spellings)})(?![a-z0-9])")


@cache
def names_of_games():
    families = [path.parent.name for path in PACKAGE.glob("families/*/__init__.py")]
    assert families
    return any_of((*families, *preset_names()))


@cache
def words_of_games():
    """The presets' own keys, bets, lines, moves and groups, and the families' other files."""
    words = {word(name) for shelf in other_shelves() for name in (shelf.noun, *shelf.names())}
    for rules in map(load_rules, preset_names()):
        layout = family_of(rules).layout
        words.update(
            set(rules.file_keys()) - {*Rules.file_keys(), *dir(Rules)},
            rules.all_side_bets,
            *(bet.lines for bet in rules.all_side_bets.values()),
            *(spot.results for spot in layout.spots),
            (command.type for command in layout.commands),
            (group.group for group in layout.groups),
        )
    hands = {*CATEGORIES, *(f"{rank}_high" for rank in RANK_NAMES)}
    return any_of({*words, *UNLISTED} - hands - {*" ".join(SHARED).split()})


def names_of_types():
    """The families' public classes, and those that they have in the extension."""
    modules = map(import_module, PUBLIC)
    public = (getattr(module, name) for module in modules for name in module.__all__)
    kinds = [kind for kind in public if isinstance(kind, type)]
    names = {kind.__name__ for kind in kinds if kind.__module__.startswith("housepoker.families")}
    for path in ROOT.glob("rust/bindings/src/families/**/*.rs"):
        names |= set(re.findall(r'#\[pyclass\([^\]]*\bname = "(\w+)"', path.read_text("utf-8")))
    return names


def python_code(text):
    """Each line's names and strings, without comments, docstrings and options' help."""
    nodes = list(ast.walk(ast.parse(text)))
    prose = [node.value for node in nodes if isinstance(node, ast.Expr)]
    prose = [node for node in prose if isinstance(node, ast.Constant)]
    prose += [node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "help"]
    calls = (node for node in nodes if isinstance(node, ast.Call))
    prose += [call.args[1] for call in calls if ast.unparse(call.func) in HELPED and call.args[1:]]
    for node in nodes:
        if hasattr(node, "lineno") and node not in prose:
            for _, value in ast.iter_fields(node):
                if isinstance(value, str):
                    yield node.lineno, repr(value) if isinstance(node, ast.Constant) else value


def other_code(text):
    comments = r"/\*.*?\*/|<!--.*?-->|(?<!\S)//[^\n]*"
    code = re.sub(comments, lambda found: "\n" * found[0].count("\n"), text, flags=re.S)
    return enumerate(code.splitlines(), 1)


def mentions(path, text, types=()):
    python = path.suffix == ".py"
    # The core's rankings and patterns are written in the words of every game.
    patterns = [names_of_games()] if path.suffix == ".rs" else [names_of_games(), words_of_games()]
    allowed = [words for files, words, _ in ALLOWED if re.search(f"{files}$", path.as_posix())]
    for line, code in python_code(text) if python else other_code(text):
        rest = re.sub("|".join(allowed), "", code)
        if any(pattern.search(rest) for pattern in patterns) or (python and rest in types):
            yield f"{path}:{line}: {code.strip()[:80]}"


def test_no_code_outside_the_families_knows_a_game_by_its_name_or_its_words():
    types = names_of_types()
    found = [one for path in sources() for one in mentions(path, read(path), types)]
    assert not found, "\n".join(found)


def read(path):
    return (ROOT / path).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "code", "count"),
    [
        ("a.py", 'if rules.family == "stud": pass', 1),
        ("a.py", "isinstance(rules, PaiGowRules) or isinstance(action, do.SetHand)", 2),
        ("a.py", "from housepoker.families.pai_gow import ways", 1),
        ("a.py", 'load_rules(f"five-card-poker{suffix}")', 1),
        ("a.py", '"""As in stud."""\nstudent = Option(help="Such as pai-gow")  # stud', 0),
        ("a.py", 'game = option("GAME", "Such as pai-gow.", "pai-gow")', 1),
        ("a.js", 'const isStud = true;\nget("http://host/pai-gow"); // Pai Gow', 2),
        ("a.css", "/* stud\n */ .table.pai-gow {}", 1),
        ("a.py", 'tag = "house way" * option.house_way', 2),
        ("a.py", 'if wager == "fortune" or rules.push_on_dealer_high: pass', 2),
        ("a.py", 'label.replace("Seven card", "7-card").replace("royal match", "RM")', 2),
        ("a.py", 'bets = [confront(side.envy_cents), "royal flush", "ace high"]', 0),
        ("a.js", "const lowHand = view.front;\nsend(isHouseWay);\nspots.blind.hide();", 3),
        ("a.css", '.spot[data-wager="pair_plus"] {}', 1),
        ("cli/settle.py", "settle(fortune=fortune, blind=blind)", 2),
        ("a.rs", "/// Stud.\nuse crate::families::stud;", 1),
    ],
)
def test_a_mention_is_found_in_code_but_not_in_prose(name, code, count):
    assert len(list(mentions(Path(name), code, {"SetHand"}))) == count


def test_no_modules_import_each_other_in_a_circle():
    """Imports for types and inside functions count, but not the lazy re-exports."""
    graph = grimp.build_graph("housepoker", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    imports["housepoker"] = set()
    for name in PUBLIC:
        imports[name] = {one for one in imports[name] if not one.startswith("housepoker.families")}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])), pytrace=False)
