import { h, svg } from "./dom.js";

// Cents, clay and edge spots.
const CHIPS = [
  [100_000, "#d99a1c", "#3a2408"],
  [50_000, "#6a3aa5", "#f6efdd"],
  [10_000, "#22242b", "#e8c77b"],
  [2_500, "#17824a", "#f6efdd"],
  [500, "#c22a35", "#f6efdd"],
  [100, "#ece6d6", "#2759a8"],
  [1, "#d9739b", "#f6efdd"],
];
const TALLEST = 9;

export const clay = (cents) => CHIPS.find(([value]) => value <= cents).slice(1);

export function chip(cents) {
  const [body, spots] = clay(cents);
  const units = cents / 100;
  const text = cents % 100_000 ? units.toFixed(cents % 100 ? 2 : 0) : `${units / 1000}K`;
  const ring = (r, stroke, width, dashes, cy = 0) =>
    svg("circle", {
      r,
      cy,
      stroke,
      fill: "none",
      pathLength: 60,
      "stroke-width": width,
      "stroke-dasharray": dashes,
      "stroke-dashoffset": 2,
    });
  return svg(
    "svg",
    { class: "chip", viewBox: "-25 -25 50 54", "aria-hidden": "true" },
    svg("circle", { r: 24, cy: 4, fill: body }),
    ring(21, spots, 6, "4 6", 4),
    svg("circle", { r: 24, cy: 4, fill: "#0007" }),
    svg("circle", { r: 24, fill: body }),
    ring(21, spots, 6, "4 6"),
    ring(21, body, 6, "0 1.6 .8 7.6"),
    ring(23.6, "#fff4", 0.8),
    ring(16.4, spots, 0.9, "1.5 1"),
    svg("circle", { r: 14, fill: "#fbf7ec", stroke: "#0004", "stroke-width": 0.8 }),
    svg("text", { dy: ".35em", "font-size": [17, 17, 16, 13][text.length] ?? 10 }, text),
  );
}

/** An amount as the dealer would stack it, with the largest chips at the bottom. */
export function stack(cents) {
  const values = [];
  for (const [value] of CHIPS) {
    while (cents >= value && values.length < TALLEST) {
      values.push(value === 1 ? cents : value);
      cents -= values.at(-1);
    }
  }
  const chips = values.map((value, level) => h("span", { "--level": level }, chip(value)));
  return h("span.stack", null, chips);
}
