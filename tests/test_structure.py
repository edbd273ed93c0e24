"""A family of games stays in its folder, and no modules import each other in a circle."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from housepoker import preset_names

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "python" / "housepoker"
PUBLIC = ("housepoker", "housepoker.rules", "housepoker.table", "housepoker.envs")

# (files, the text that they may hold, why)
ALLOWED = [
    (r"housepoker/(rules/|table/|envs/)?__init__\.py", ".*", "re-exports of released names"),
    (r".*", r"PAI_GOW(_DECK)?\b", "the released names of the joker's deck and its ranking"),
    (r"rust/bindings/src/ranking\.rs", r'"pai-gow", ', "the released name of that ranking"),
    (r"rust/core/src/error\.rs", r"only Pai Gow and its ranking", "where a joker is at home"),
    (r".*\.(py|js)", r"^streets$|\.streets\b", "a layout's streets, which any family may have"),
]


def sources():
    found = [*PACKAGE.rglob("*"), *ROOT.glob("rust/*/src/**/*")]
    wanted = (path for path in found if path.suffix in (".py", ".js", ".css", ".html", ".rs"))
    paths = sorted(path.relative_to(ROOT) for path in wanted)
    return [path for path in paths if not {"families", "reference"} & set(path.parts)]


def names_of_games():
    """Matches a family's or a preset's name, in any style of spelling, but not "student"."""
    families = [path.parent.name for path in PACKAGE.glob("families/*/__init__.py")]
    assert families
    names = (re.sub("[-_]", "[-_ ]?", name) for name in (*families, *preset_names()))
    return rf"(?:(?<![a-zA-Z])|(?=[A-Z]))(?i:{'|'.join(names)})(?![a-z])"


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
    games, python = re.compile(names_of_games()), path.suffix == ".py"
    allowed = [words for files, words, _ in ALLOWED if re.search(f"{files}$", path.as_posix())]
    for line, code in python_code(text) if python else other_code(text):
        rest = re.sub("|".join(allowed), "", code)
        if games.search(rest) or (python and rest in types):
            yield f"{path}:{line}: {code.strip()[:80]}"


def test_no_code_outside_the_families_names_one():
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
        ("a.js", 'const isStud = true;\nget("http://host/pai-gow"); // Pai Gow', 2),
        ("a.css", "/* stud\n */ .table.pai-gow {}", 1),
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
