"""Rewrites the table of presets in docs/analysis.md: `python -m benches.protection_table`.

Given some presets' names, it redoes only their rows.
"""

import re
import sys
from time import process_time

import housepoker as hp
from benches.page import DOCS

MARK = "<!-- benches/protection_table.py -->\n"
HEAD = (
    "| Preset | Honest | One hidden card of the dealer's | All of them | The board's last card "
    "| A full table's hands |\n|---|--:|--:|--:|--:|--:|\n"
)


def percent(edge):
    return f"{edge:.2%}".replace("-", "−")


def cell(threat):
    text = percent(threat.house_edge)
    text = f"**{text}**" if threat.beats_game else text
    if threat.standard_error is not None:
        text += f" ± {100 * threat.standard_error:.2f}"
    return text + f" ({threat.shared})" * bool(threat.shared)


def row(game):
    found, cells = hp.threats(game).threats, [""] * 4
    for threat in found:
        column = 3 if threat.shared else 2 if threat.exposed_board else int(threat.exposed > 1)
        cells[column] = cell(threat)
    honest = hp.analyze(game, "optimal", wager="ante").house_edge
    return f"| `{game}` | {percent(honest)} | {' | '.join(cells)} |\n"


def main(games):
    page = DOCS / "analysis.md"
    for game in games:
        started, new = process_time(), row(game)
        before, _, rest = page.read_text("utf-8").partition(MARK)
        table = re.match(r"(\|.*\n)*", rest)[0]
        rows = {name: line for line, name in re.findall(r"(\| `([\w-]+)`.*\n)", table)}
        rows[game] = new
        lines = "".join(rows[name] for name in hp.preset_names() if name in rows)
        page.write_text(before + MARK + HEAD + lines + rest[len(table) :], "utf-8")
        print(f"{new.strip()} {process_time() - started:.0f} s of processor time", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or hp.preset_names())
