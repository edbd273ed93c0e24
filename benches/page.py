"""Writing a run's figures into docs/performance.md, with their chart."""

import re
from itertools import groupby
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
GREEN, GREY = "#1b7a55", "#555555"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def update(figures):
    """Replaces the table under each `<!-- benchmark file -->` mark that has new figures."""
    page = DOCS / "performance.md"
    text = page.read_text("utf-8")
    for group, rows in groupby(figures, key=lambda figure: figure["group"]):
        lines = ["| | Measured | Target | |", "|---|--:|--:|---|"]
        for row in rows:
            target = row["target"] if row["met"] else f"{row['target']}, missed"
            measured = f"{number(row['value'])} {row['unit']}".replace(" ×", "×")
            lines.append(f"| {row['name']} | {measured} | {target} | {row['note']} |")
        table = "".join(f"{line}\n" for line in lines)
        mark = f"<!-- {group} -->\n"
        text = re.sub(rf"{mark}(\|.*\n)*", (mark + table).replace("\\", r"\\"), text)
    page.write_text(text, "utf-8")
    chart(re.findall(r"^\| ([^|]+) \| ([\d,.]+)× \| ≥ ([\d.]+)", text, re.MULTILINE))


def chart(ratios):
    """Draws the page's ratios, so that a run of some benchmarks keeps the bars of the others."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 0.9 + 0.33 * len(ratios)), layout="constrained")
    axes = figure.subplots()
    names = [name for name, _, _ in ratios]
    values = [float(value.replace(",", "")) for _, value, _ in ratios]
    bars = axes.barh(names, [value - 0.25 for value in values], 0.62, left=0.25, color=GREEN)
    axes.bar_label(bars, [f"{number(value)}×" for value in values], padding=4)
    targets = [float(target) for _, _, target in ratios]
    axes.scatter(
        targets, names, 170, "#f2b632", marker="|", linewidths=2.5, label="target", zorder=3
    )
    axes.axvline(1, color=GREY, linewidth=0.8, zorder=0)
    axes.set(xscale="log", xlim=(0.25, 2 * max(values)), xlabel="times as fast (log scale)")
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:g}×")
    axes.invert_yaxis()
    axes.margins(y=0.02)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(DOCS / "images" / "performance.png", dpi=110)
