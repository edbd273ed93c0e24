import { h, svg } from "../ui/dom.js";

/** The least of 1, 2, 5, 10, 20 and so on that holds `value`. */
export function ceiling(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return [1, 2, 5, 10].map((step) => step * power).find((top) => top >= value);
}

/**
 * A line through `points`, each with a `value` from 0 to `top` and a `label`. The words are
 * outside the drawing, so that they keep their size on any screen.
 */
export function lineChart({ title, kind, points, top, tick, ends }) {
  const placed = points.map(({ value, label }, at) => ({
    x: (100 * (at + 0.5)) / points.length,
    y: 100 - (100 * value) / top,
    label,
  }));
  const line = placed.map(({ x, y }) => `${x},${y}`).join(" ");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: `${placed[0].x},100 ${line} ${placed.at(-1).x},100` }),
    svg("polyline", { points: line }),
  );
  const summary = `${title}. First: ${points[0].label}. Last: ${points.at(-1).label}.`;
  const spans = (texts) => texts.map((text) => h("span", null, text));
  return h(
    `figure.chart.${kind}`,
    null,
    h("figcaption", null, title),
    h(".ticks", { "aria-hidden": "true" }, spans([top, top / 2, 0].map(tick))),
    h(
      ".plot",
      { role: "img", "aria-label": summary },
      drawing,
      placed.map(({ x, y, label }) => h("i", { "--x": `${x}%`, "--y": `${y}%`, title: label })),
    ),
    h(".ends", { "aria-hidden": "true" }, spans([...new Set(ends)])),
  );
}

export const bar = (kind, share, text) =>
  h(`span.bar.${kind}`, { "--share": share || 0 }, h("i"), h("span.figure", null, text));
