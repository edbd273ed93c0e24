"""People at the casino: one in a browser, and others who use the API."""

import json
import re
import shutil
import uuid

import httpx
from playwright.sync_api import expect

from housepoker.rules import preset_names

GAMES = len(preset_names())
SIZES = {"desktop": (1440, 900), "portrait": (390, 844), "landscape": (844, 390)}
ALL_SIZES = SIZES | {
    "laptop": (1280, 640),
    "tablet": (768, 1024),
    "small-portrait": (360, 640),
    "small-landscape": (667, 375),
}
PATIENCE_MS = 60_000
# Browsers treat this name as any host on a home network, not as a secure context.
LAN_NAME = "casino.test"
UNUSED = [
    # Each window would load its address bar as two pages: a third of a short test's time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *("WebUIReloadButton", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, so it repeats what matters of that.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "Translate"),
]

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, *more_flags):
    rules = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
    flags = [rules, "--no-proxy-server", "--disable-gpu", f"--disable-features={','.join(UNUSED)}"]
    program = shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=[*flags, *more_flags])


class Visitor:
    """A browser profile of its own. `errors` collects what the console complains of."""

    def __init__(self, browser, url, *, size="desktop", options=None, **settings):
        width, height = SIZES[size]
        self.url = url
        self.context = browser.new_context(viewport={"width": width, "height": height}, **settings)
        self.context.set_default_timeout(PATIENCE_MS)
        stored = json.dumps(json.dumps({"turbo": True} if options is None else options))
        self.context.add_init_script(
            f"if (location.host) localStorage['housepoker.options.1'] ??= {stored}"
        )
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def resize(self, size):
        width, height = ALL_SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, path=""):
        self.page.goto(f"{self.url}/#/{path}")
        return self

    def enter(self, name, route="guests", **fields):
        """Signs in without the form."""
        answer = self.context.request.post(f"{self.url}/api/{route}", data={"name": name, **fields})
        assert answer.ok, answer.text()
        return self

    def skip_returns(self):
        """The operator's page would have every game that was played counted, which takes long."""
        self.page.route("**/operator/returns", lambda route: route.fulfill(json={"returns": []}))
        return self

    def sit(self, game, **wishes):
        """At a table of its own, unless `table` names one."""
        table = wishes.pop("table", None)
        path, wishes = (
            (f"tables/{table}", wishes) if table else (f"games/{game}", {"alone": True, **wishes})
        )
        answer = self.context.request.post(f"{self.url}/api/{path}/seat", data=wishes)
        assert answer.ok, answer.text()
        self.open(f"table/{answer.json()['id']}")
        return self.seated()

    def seated(self):
        """The table's id, once it is drawn."""
        self.rested()
        return int(re.search(r"table/(\d+)", self.page.url)[1])

    def rested(self):
        expect(self[".table-page"]).to_have_attribute("aria-busy", "false")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def command(self, name):
        return self[f"[data-command={name}]"]

    def press(self, *commands):
        for name in commands:
            self.command(name).click()
            self.rested()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.rested()

    def drill(self, *keys):
        """Presses keys in the trainer or the dealers' drill, each once the page is ready."""
        for key in (*keys, None):
            expect(self[".practice, .drill"]).to_have_attribute("aria-busy", "false")
            if key:
                self.page.keyboard.press(key)

    def pills(self, where):
        """The names below a hand's groups, with their marks."""
        return self[f"{where} .hand-name:visible"]

    def bet(self, chip, wager="ante", box=None):
        self.page.get_by_role("radio", name=str(chip), exact=True).check()
        self[
            f"{f'.box[data-box={json.dumps(str(box))}] ' if box else ''}.spot[data-wager={wager}]"
        ].click()
        self.rested()

    def card(self, card):
        return self[f'.own .card[data-card="{card}"]']

    def cards(self, where, kind=""):
        cards = self[f"{where} .card{kind}"]
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def expect_balance(self, text):
        expect(self[".balance"]).to_have_text(text)


class Bot:
    """A guest who sits at a table, and acts over HTTP."""

    def __init__(self, url, name, table, seat=None):
        # The server speaks plain http, and loading certificates is slow.
        self.http = httpx.Client(base_url=f"{url}/api", trust_env=False, verify=False, timeout=60)
        self.path = f"/tables/{table}"
        self.post("/guests", name=name)
        self.post(f"{self.path}/seat", seat=seat)

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    def act(self, kind, **fields):
        token = self.http.get(self.path).json()["view"]["you"]["token"]
        action = {"type": kind, **fields}
        self.post(f"{self.path}/actions", id=uuid.uuid4().hex, token=token, action=action)

    def bet_and_deal(self, cents):
        self.act("bet", cents=cents)
        self.act("deal")

    def say(self, text):
        self.post(f"{self.path}/chat", text=text)
