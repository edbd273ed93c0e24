"""The commands in the docs run, and print what the docs show. Pytest runs their Python itself."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    for block in blocks(page, "console"):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", " "), re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A TOML block that starts with a file's name, in a comment, is there for the commands to use.
    for block in blocks(page, "toml"):
        if name := re.match(r"# ([\w-]+\.toml)\n", block):
            Path(name[1]).write_text(block, "utf-8")
    for command, shown in commands(page):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "housepoker", command
        run = cli(*arguments)
        assert run.code == 0, f"{command}\n{run.err}"
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown or "...", run.out, flags), run.out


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
