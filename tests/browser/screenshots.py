"""Retakes the pictures in docs/images. With a folder, it saves every screen there instead."""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.test_streets import play
from tests.browser.tour import OPERATOR, tour
from tests.browser.visitor import ALL_SIZES, SIZES, Visitor, launch
from tests.server.harness import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PICTURES = {
    "browser-table": [("desktop", "stud-deciding")],
    "browser-lobby": [("desktop", "lobby")],
    "browser-trainer": [("desktop", "trainer-marked")],
    "browser-phones": [
        ("portrait", name)
        for name in ("pai-gow-setting", "pai-gow-push", "ultimate-texas-holdem-settled")
    ],
}
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
GAP = 24


def screens(server, you):
    yield from tour(server, you)
    yield from play(server, you.enter(None), "ultimate-texas-holdem")


def take(browser, wanted):
    """Yields a key and a picture for each size in `wanted(screen)`."""
    options = ["--turn-seconds", 180]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, rigged=True, options=options) as server,
    ):
        server.add_operator(*OPERATOR)
        you = Visitor(browser, server.url, size="portrait")
        if not wanted("operator"):
            you.skip_returns()
        for name in screens(server, you):
            you.page.mouse.move(0, 0)
            for size in wanted(name):
                you.resize(size)
                you.page.evaluate(NEXT_FRAME)
                yield (size, name), Image.open(io.BytesIO(you.page.screenshot())).convert("RGB")
            you.resize("portrait")
        assert not you.errors, you.errors
        you.context.close()


def save(shots, file):
    """Side by side, and in full colour: a palette puts bands in the cloth."""
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "#0c0d10")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + GAP), 0))
    sheet.save(file, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--size", action="append", choices=ALL_SIZES)
    arguments = parser.parse_args()

    def wanted(screen):
        if arguments.folder:
            return arguments.size or SIZES
        return [size for parts in PICTURES.values() for size, name in parts if name == screen]

    with sync_playwright() as playwright, launch(playwright) as browser:
        shots = dict(take(browser, wanted))
    if arguments.folder:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for (size, name), shot in shots.items():
            shot.save(arguments.folder / f"{size}-{name}.png")
    else:
        for name, parts in PICTURES.items():
            save([shots[part] for part in parts], IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
