import shutil
import subprocess
import sys
from html.parser import HTMLParser

import matplotlib
import openpyxl
import pytest

import housepoker as hp
from housepoker.analysis.report.plots import plots
from housepoker.analysis.report.sheet import ParSheet
from housepoker.families.stud.report import REPORT
from tests.marks import slow

NAME = '=1+1 <script>alert("x")</script> & {{ 7*7 }} $x^$'
LINK = "https://example.org/<img src=x>"
OFFICE = shutil.which("soffice")

# openpyxl does not read data bars.
pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Reports of three games, whose users' text tries to be more than text."""
    folder = tmp_path_factory.mktemp("reports")
    way = folder / "way.toml"
    way.write_text(
        f"extends = 'classic'\nname = '{NAME}'\n[[rule]]\nname = '{NAME}'\n"
        "hand = 'five aces'\nfront = 'two of the set'\n"
    )
    names = {"title": NAME, "description": LINK}
    games = {
        "stud": (hp.load_rules("caribbean-stud", **names), {}),
        "oasis": ("five-card-poker", {}),
        "pai-gow": (hp.load_rules("pai-gow-banking", house_way=str(way), **names), {"ante": 7}),
    }
    for name, (game, options) in games.items():
        hp.report(game, [folder / f"{name}.html", folder / f"{name}.xlsx"], **options)
    return folder


def cells(path, **options):
    book = openpyxl.load_workbook(path, **options)
    return {(s.title, c.coordinate): c for s in book for row in s.iter_rows() for c in row}


def beside(sheet, label):
    return next(row[1] for row in sheet.iter_rows() if row[0].value == label)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "stud",
            [
                *("5.2243%", "97.44%", "90.33%", "218,047.37", "19,933,230,517,200"),
                *("Strategy chart", "20,100.00", "The dealer qualifies", "Confidence bands"),
            ],
        ),
        ("oasis", ["94.09", "No game, flush draw", "125,000.00", "290,200.00"]),
        ("pai-gow", ["8,250,459,031,214,400", "7.7656%", "7.3457%", "House-way audit", "950.00"]),
    ],
)
def test_the_page_holds_the_figures_and_stands_alone(folder, name, expected):
    page = Page(folder / f"{name}.html")
    assert [text for text in expected if text not in page.text] == []
    assert page.tags.count("img") >= 3
    assert all(link.startswith(("#", "data:image/svg+xml")) for link in page.links)
    assert not {"script", "link", "iframe"} & set(page.tags)


@pytest.mark.parametrize(("name", "times"), [("stud", 2), ("pai-gow", 5)])
def test_names_stay_text(folder, name, times):
    text = Page(folder / f"{name}.html").text
    assert text.count(NAME) >= times
    assert LINK in text
    written = cells(folder / f"{name}.xlsx").values()
    named = [cell for cell in written if NAME in str(cell.value)]
    assert len(named) >= times
    assert {cell.data_type for cell in named} == {"s"}
    assert not any(cell.hyperlink for cell in written)


def recalculated(folder, edits):
    """Change inputs, drop every cached value, and have LibreOffice work the books out again."""
    for name, changes in edits.items():
        book = openpyxl.load_workbook(folder / f"{name.split('+')[0]}.xlsx")
        for (sheet, label), value in changes.items():
            beside(book[sheet], label).value = value
        book.save(folder / f"edited-{name}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    files = [f"edited-{name}.xlsx" for name in edits]
    command = [OFFICE, profile, "--headless", "--convert-to", "xlsx", "--outdir", "done", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return {name: folder / "done" / file for name, file in zip(edits, files, strict=True)}


@pytest.mark.skipif(not OFFICE, reason="needs LibreOffice")
@pytest.mark.slow
def test_the_formulas_are_live_and_right(folder):
    done = recalculated(
        folder,
        {
            **{name: {} for name in ("stud", "oasis", "pai-gow")},
            "stud+": {
                ("Main bet", "Ante"): 50,
                ("Main bet", "Greatest payout (empty for none)"): 5000,
                ("Main bet", "Full house"): 9,
                ("Jackpot", "Meter"): 123_456.78,
                ("Jackpot", "Flush"): 75,
            },
            "pai-gow+": {
                ("Main bet", "Stake"): 5.10,
                ("Main bet", "Commission"): 0.04,
                ("Fortune", "Other seats"): 2,
            },
            "stud+odds": {("Main bet", "Ante"): 1, ("Main bet", "Full house"): 22 / 3},
            "stud+contribution": {("Jackpot", "Contribution"): 0.2},
            "pai-gow+order": {("Fortune", "Straight"): 4},
            "pai-gow+step": {("Main bet", "Rounded up to (empty: down to the cent)"): 0.25},
        },
    )
    for name in ("stud", "oasis", "pai-gow"):
        path = folder / f"{name}.xlsx"
        formulas = [place for place, cell in cells(path).items() if cell.data_type == "f"]
        cached, fresh = cells(path, data_only=True), cells(done[name], data_only=True)
        assert len(formulas) > 100
        for place in formulas:
            value = cached[place].value
            same = value if isinstance(value, str) else pytest.approx(value, rel=1e-9)
            assert fresh[place].value == same, (name, place)

    def figure(name, sheet, label="House edge"):
        book = openpyxl.load_workbook(done[name], data_only=True)
        return pytest.approx(beside(book[sheet], label).value, rel=1e-9)

    changes = {"paytable": {"full_house": 9}, "jackpot": {"fixed_prizes": {"flush": 75}}}
    rules = hp.load_rules("caribbean-stud", max_payout=5000, **changes)
    stud = hp.analyze(rules, ante=50, meter="123456.78")
    assert figure("stud+", "Summary", "Main bet") == stud.house_edge
    assert figure("stud+", "Main bet", "Standard deviation") == stud.standard_deviation
    assert figure("stud+", "Jackpot") == stud.jackpot.house_edge
    assert figure("stud+", "Jackpot", "Break-even meter") == float(stud.jackpot.break_even_meter)
    odd = hp.load_rules("caribbean-stud", paytable={"full_house": "22:3"})
    assert figure("stud+odds", "Main bet") == hp.analyze(odd, ante=1).house_edge
    rules = hp.load_rules("pai-gow", house_way=str(folder / "way.toml"))
    pai_gow = hp.analyze(hp.load_rules(rules, commission=0.04), ante="5.10", other_seats=2)
    assert figure("pai-gow+", "Main bet") == pai_gow.house_edge
    assert figure("pai-gow+", "Fortune", "House edge with envy") == pai_gow.fortune.envy.house_edge
    stepped = hp.analyze(hp.load_rules(rules, commission_step=0.25), ante=7)
    assert figure("pai-gow+step", "Main bet") == stepped.house_edge

    def outdated(name):
        book = openpyxl.load_workbook(done[name], data_only=True)
        rows = [(page.title, row) for page in book for row in page.iter_rows(values_only=True)]
        assert not [value for _, row in rows for value in row if str(value).startswith("#")]
        return {(title, row[0]) for title, row in rows if "report again" in row}

    # A figure that no formula can follow gives way once its inputs change, and no other does.
    assert not outdated("stud") | outdated("oasis") | outdated("pai-gow")
    assert {label for title, label in outdated("stud+contribution") if title == "Jackpot"} == {
        *("Cost of top-ups (numerical)", "Cost of seeding", "Long-run return", "Average jackpot"),
        *("Long-run return of ante and jackpot together", "Cycle, in bets", "Cost of restarts"),
        *(f"Meter, {percent}th percentile" for percent in (5, 25, 50, 75, 95, 99)),
        "Bets with the advantage",
    }
    assert outdated("stud+") >= {
        *(("Summary", "House edge, exactly"), ("Bands", 1000), ("Liability", "Ante and raise")),
        ("Strategy", "report again"),
    }
    assert ("Audit", "All") in outdated("pai-gow+")
    # Hands that hold both a straight and three of a kind now count for the straight.
    assert outdated("pai-gow+order") >= {("Fortune", "House edge"), ("Summary", "Fortune")}
    assert ("Summary", "Main bet") not in outdated("pai-gow+order")


def test_envy_rules_and_liability_are_for_one_table(tmp_path):
    hp.report("pai-gow", tmp_path / "a.html", other_seats=5, audit=False)
    text = " ".join(Page(tmp_path / "a.html").text.split())
    # Each of six hands: 1,000 less 5%, 25 at 8,000 and at 100 to 1, and envy of five others.
    most = 6 * (950 + 25 * 8100 + 5 * 5000)
    expected = (
        "Edge with envy, 6 players",
        "6 hands in play",
        f"{most:,}.00",
        "Up to 6 players share",
    )
    assert [words for words in expected if words not in text] == []


def test_a_users_matplotlibrc_changes_no_plot(tmp_path):
    def written():
        hp.sweep("caribbean-stud", "ante", "1,2", strategy="basic", output=tmp_path / "a.svg")
        drawn = plots(ParSheet(analysis, REPORT(analysis.play), None))
        return (tmp_path / "a.svg").read_bytes(), drawn

    analysis = hp.analyze("caribbean-stud", "basic")
    usual = written()
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "savefig.bbox": "tight"}):
        assert written() == usual


def test_the_bands_hold_what_they_promise(folder):
    bands = openpyxl.load_workbook(folder / "stud.xlsx", data_only=True)["Bands"]
    rows = [[cell.value for cell in row] for row in bands.iter_rows() if row[0].value == 1000]
    low, high = rows[0][1:3]
    session = hp.bankroll("caribbean-stud", rounds=1000)
    results = {percentile.percent: float(percentile.net) for percentile in session.percentiles}
    assert (-1000 * high, -1000 * low) == pytest.approx((results[5], results[95]))
    # After ten million rounds the normal approximation is good.
    exact, normal = (r for r in bands.iter_rows(values_only=True) if r[0] == 10**7)
    assert exact[3:5] == pytest.approx((normal[1], normal[3]), abs=2e-6)


@pytest.mark.parametrize(
    "changes",
    [
        {"paytable": {"pair": 10**6}, "jackpot": {"meter_shares": False}},
        slow(
            {"max_payout": "0.01", "jackpot": {"fixed_prizes": False, "seed": 0, "contribution": 0}}
        ),
    ],
)
def test_strange_rules_still_make_a_report(tmp_path, changes):
    files = [tmp_path / "a.HTML", tmp_path / "a.xlsx"]
    analysis = hp.report(hp.load_rules("caribbean-stud", **changes), files)
    assert str(analysis.house_edge_exact) in Page(files[0]).text
    assert openpyxl.load_workbook(files[1]).sheetnames[0] == "Summary"


def test_the_greatest_liability_holds_for_any_player(tmp_path):
    rules = hp.load_rules("caribbean-stud", paytable={"high_card": 500})
    hp.report(rules, tmp_path / "a.xlsx", "pair-or-better")
    rows = openpyxl.load_workbook(tmp_path / "a.xlsx", data_only=True)["Liability"].iter_rows(
        values_only=True
    )
    assert next(row[3] for row in rows if row[0] == "Ante and raise") == 100 * (1 + 2 * 500)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sheet.pdf", "end its name with .html or .xlsx"),
        ("missing/sheet.html", "there is no folder"),
        (".", "is a folder"),
        ("a" * 300 + ".html", "cannot write"),
        ("a\0.html", "cannot write"),
    ],
    ids=["suffix", "no folder", "folder", "long", "null"],
)
def test_a_bad_file_name_is_refused(tmp_path, name, message):
    with pytest.raises(hp.InputError, match=message):
        hp.report("caribbean-stud", tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_leaves_the_earlier_report(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "sheet.xlsx"
    file.write_text("earlier")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(hp.InputError, match="No space left"):
        hp.report("caribbean-stud", file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "housepoker.analysis.report.page", raising=False)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    with pytest.raises(hp.MissingExtraError, match=r"\[report\]"):
        hp.report("caribbean-stud", tmp_path / "sheet.html")
