"""Accessibility, layout, options, and what the page loads."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import housepoker
from housepoker.table import stack
from tests.browser.tour import OPERATOR, short_tour, tour
from tests.browser.visitor import ALL_SIZES, GAMES, SIZES
from tests.marks import slow
from tests.server.forked import ForkedServer
from tests.server.harness import wait_for

STATIC = Path(housepoker.__file__).parent / "server" / "static"
FULL_HOUSE = stack("Kh Kd Ks 4c 4d", dealer="Ac Qd Qh 9s 2c")
USUAL_FOR_AXE = "lobby", "stud-won", "help", "pai-gow-setting", "replay"

# The pieces of a table that leave the screen or lie on one another, and cut-off words.
CLASHES = """async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const pieces = ".stage :is(.hand > .group > *, .plate, .paytable, .meter, .caption p, .paid li,"
        + ".badge, .board-name, .pager, .legend, .spot),"
        + ".timer, .chips, .tools, .actions > *, .table-bar > *";
    const shown = [...document.querySelectorAll(pieces)]
        .filter((node) => node.checkVisibility({ visibilityProperty: true }))
        .map((node) => [node.className, node.getBoundingClientRect()]);
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
    for (const line of document.querySelectorAll(".paytable dt, .actions .button")) {
        if (line.scrollWidth > line.clientWidth + 1) found.push(`${line.textContent} is cut off`);
    }
    shown.forEach(([name, a], index) => {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
            found.push(`${name} is off the screen`);
        }
        for (const [other, b] of shown.slice(0, index)) {
            const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (wide > 2 && high > 2) found.push(`${name} lies on ${other}`);
        }
    });
    return found;
}"""
TRANSFERRED_KIB = """["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .reduce((total, entry) => total + entry.transferSize / 1024, 0)"""
COUNT_ANIMATIONS = """
    window.animations = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        window.animations++;
        return animate.apply(this, given);
    };
    for (const type of ["animationstart", "transitionrun"]) {
        addEventListener(type, () => window.animations++, true);
    }
"""
COUNT_SOUNDS = """
    window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    OscillatorNode.prototype.start = function (...given) {
        window.sounds++;
        return start.apply(this, given);
    };
"""


def clashes(you):
    """Those that last. A page that is drawn while its window changes size may be a frame behind."""
    if found := you.page.evaluate(CLASHES):
        you.page.wait_for_timeout(500)
    return found and you.page.evaluate(CLASHES)


def assert_fits(you, screen):
    for size in "desktop", "portrait":
        you.resize(size)
        assert clashes(you) == [], (screen, size)


def serious_findings(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations']}).then((found) => found.violations)"
    )
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.fixture
def own_server(tmp_path):
    """A tour takes its names, and counts the tables and rounds that it sees."""
    with ForkedServer(tmp_path, rigged=True, options=["--turn-seconds", 1200]) as server:
        server.add_operator(*OPERATOR)
        yield server


@pytest.mark.parametrize(
    ("walk", "screens", "thorough"),
    [
        (short_tour, 9, False),
        slow(tour, 20, False),
        pytest.param(tour, 20, True, marks=pytest.mark.exhaustive),
    ],
)
def test_every_screen_fits_and_passes_axe(own_server, visit, walk, screens, thorough):
    you = visit(own_server.url, size="portrait")
    if not thorough:
        you.skip_returns()
    wanted = ALL_SIZES if thorough else ("desktop", "portrait")
    # The tour goes on at the last size.
    sizes = sorted(wanted, key=lambda size: size == "portrait")
    faults = {}
    for screen in walk(own_server, you):
        for size in sizes:
            you.resize(size)
            faults[screen, size] = clashes(you)
            # The markup is the same at every size, and axe is slow.
            own_size = "portrait" if screen in ("drawer", "five-card-exchange") else "desktop"
            if size == own_size and (thorough or screen in USUAL_FOR_AXE):
                faults[screen, size] += serious_findings(you.page)
    assert len(faults) > screens * len(wanted)
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_screen_readers_hear_cards_and_results(you, server):
    server.stack(you.sit("caribbean-stud"), FULL_HOUSE)
    heard = you["[aria-live=polite]"]
    you.press("bet", "deal")
    expect(heard).to_contain_text("Your cards: king of hearts, king of diamonds, king of spades")
    expect(heard).to_contain_text("The dealer shows two of clubs.")
    expect(you.button("four of clubs")).to_be_visible()
    you.press("raise")
    expect(heard).to_contain_text("The dealer has a pair of queens. You win 15.00.")

    # Suits differ in shape, whatever their colour.
    shapes = you[".opponent .card"].evaluate_all(
        "cards => cards.map((card) => card.querySelector('.full g use').href.baseVal.at(-1))"
    )
    assert shapes == ["c", "d", "h", "s", "c"]


@pytest.mark.parametrize(
    ("settings", "moves"),
    [
        slow({"options": {}}, True),
        ({"options": {"turbo": True}}, False),
        pytest.param(
            {"options": {}, "reduced_motion": "reduce"}, False, marks=pytest.mark.exhaustive
        ),
    ],
    ids=["usual", "turbo", "reduced motion"],
)
def test_turbo_and_reduced_motion_start_no_animation(visit, settings, moves):
    you = visit(**settings).enter(None)
    you.context.add_init_script(COUNT_ANIMATIONS)
    you.sit("pai-gow")
    you.key("b", "d", "6", "7", "w", "o")
    assert (you.page.evaluate("animations") > 0) == moves


@pytest.mark.exhaustive
def test_sound_starts_off_and_options_are_remembered(visit):
    you = visit().enter(None)
    you.context.add_init_script(COUNT_SOUNDS)
    you.sit("caribbean-stud")
    you.key("b", "d", "f", "F9")
    assert you.page.evaluate("sounds") == 0
    you.page.get_by_role("switch", name="Sound effects").check()
    you.page.get_by_role("switch", name="Letter keys").uncheck()
    you.key("Escape", "F1", "F2", "F3")
    assert you.page.evaluate("sounds") > 0

    you.page.reload()
    you.rested()
    you.key("b", "F9")
    you.expect_balance("$9,998.00")
    expect(you.page.get_by_role("switch", name="Sound effects")).to_be_checked()
    you.page.get_by_role("switch", name="Music").check()
    wait_for(lambda: you.page.evaluate("sounds") > 8)


@pytest.mark.exhaustive
def test_the_tray_has_a_side_for_each_orientation(visit):
    you = visit(size="portrait").enter(None)
    you.sit("caribbean-stud")

    def sides():
        found = {}
        for size, (width, _) in SIZES.items():
            you.resize(size)
            box = you[".chips"].bounding_box()
            found[size] = "left" if box["x"] + box["width"] / 2 < width / 2 else "right"
        return found

    assert set(sides().values()) == {"left"}
    for name, expected in ("portrait", ["portrait"]), ("landscape", list(SIZES)):
        you.key("F9")
        you.page.get_by_role("radiogroup", name=f"Chip tray in {name}").get_by_label(
            "Right"
        ).check()
        you.key("Escape")
        assert [size for size, side in sides().items() if side == "right"] == expected


@pytest.mark.exhaustive
def test_damaged_storage_is_ignored(you):
    you.context.add_init_script(
        """localStorage["housepoker.options.1"] = '{"turbo": true, "coach": 7';
        localStorage["housepoker.seeds.1"] = '{"notes": {}}';"""
    )
    you.sit("caribbean-stud")
    you.press("bet")
    you.expect_balance("$9,999.00")
    expect(you[".coach"]).to_be_visible()


def test_the_first_load_is_small_strict_and_local(visit, server):
    you = visit()
    answers = []
    you.page.on("response", lambda answer: answers.append(answer))
    expect(you.open()[".game"]).to_have_count(GAMES)
    you.page.wait_for_load_state("networkidle")
    lobby = you.page.evaluate(TRANSFERRED_KIB)
    you.button("Play Pai Gow Poker").click()
    you.seated()
    you.press("bet", "deal")
    table = you.page.evaluate(TRANSFERRED_KIB)
    print(f"The lobby takes {lobby:.0f} KiB, and {table:.0f} KiB with a table.")
    assert 0 < lobby < table < 300
    assert {answer.url.split("/")[2] for answer in answers} == {server.url.split("/")[2]}
    policy = answers[0].headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    # Every file that the client has, before compression: no load can be larger.
    assert sum(file.stat().st_size for file in STATIC.rglob("*") if file.is_file()) < 300 * 1024


def test_no_script_writes_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|\beval\(")
    scripts = list(STATIC.rglob("*.js"))
    assert scripts
    assert [script.name for script in scripts if sinks.search(script.read_text())] == []
