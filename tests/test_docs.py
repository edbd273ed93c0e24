"""The commands in the docs run, and print what the docs show. Pytest runs their Python itself."""

import doctest
import re
import shlex
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import housepoker as hp

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
SLOW = "<!-- slow -->\n"


def blocks(page, language, slow=False):
    pattern = rf"^({SLOW})?```{language}\n(.*?)^```"
    found = re.findall(pattern, page.read_text("utf-8"), re.M | re.S)
    return [block for mark, block in found if bool(mark) == slow]


def commands(page, slow):
    for block in blocks(page, "console", slow):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", " "), re.M)


@pytest.mark.parametrize(
    ("page", "slow"),
    [
        pytest.param(page, slow, id=page.name + "-slow" * slow, marks=[pytest.mark.slow] * slow)
        for page in PAGES
        for slow in (False, True)
        if blocks(page, "console", slow)
    ],
)
def test_commands(page, slow, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A TOML block that starts with a file's name, in a comment, is there for the commands to use.
    for block in blocks(page, "toml"):
        if name := re.match(r"# ([\w-]+\.toml)\n", block):
            Path(name[1]).write_text(block, "utf-8")
    for command, shown in commands(page, slow):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "housepoker", command
        run = cli(*arguments)
        assert run.code == 0, f"{command}\n{run.err}"
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown or "...", run.out, flags), run.out


EDGES = re.findall(
    r"^\| `([\w-]+)` \| (?:`(.*)` )?\| `([\w-]+)` \| (\d+\.(\d+)%) \|$",
    (ROOT / "docs" / "analysis.md").read_text("utf-8"),
    re.M,
)


def test_the_table_of_edges_has_every_preset():
    assert {game for game, change, *_ in EDGES if not change} == set(hp.preset_names())


@pytest.mark.slow
@pytest.mark.parametrize(("game", "change", "strategy", "edge", "decimals"), EDGES)
def test_the_table_of_edges_is_right(game, change, strategy, edge, decimals):
    found = hp.analyze(hp.load_rules(game, **tomllib.loads(change)), strategy, wager="ante")
    assert f"{found.house_edge:.{len(decimals)}%}" == edge


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("module", ["", ".rules", ".table", ".envs"])
def test_the_api_page_lists_every_public_name(module):
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", page, re.M))
    text = sections[f"`housepoker{module}`"] + ("" if module else sections["Errors"])
    listed = set(re.findall(r"`(\w+)`", text))
    assert set(import_module(f"housepoker{module}").__all__) - listed == set()
