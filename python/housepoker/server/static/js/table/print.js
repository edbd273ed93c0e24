// What is printed on the cloth, and the furniture that stands on it.

import { cardElement } from "../ui/cards.js";
import { clay } from "../ui/chips.js";
import { h, range, svg } from "../ui/dom.js";
import { limits } from "../ui/format.js";

const RACK = [100, 100, 500, 500, 2_500, 2_500, 10_000, 10_000, 50_000, 100_000];

export function rack() {
  const tube = (cents) => h("span", { "--clay": clay(cents)[0], "--spots": clay(cents)[1] });
  return h(".rack", { "aria-hidden": "true" }, RACK.map(tube));
}

export const deck = () =>
  h(
    ".deck",
    { "aria-hidden": "true" },
    range(3).map(() => cardElement(null)),
  );

/** The wagers that get a pay table. The terms of Pai Gow's main bet are in the legend. */
export const tabled = (view) => view.wagers.slice(view.family === "stud" ? 0 : 1);

/** The lines that have just paid in a round, as `payTable` wants them. */
export function litLines(round) {
  const results = round?.hands.filter((hand) => hand.yours).flatMap((hand) => hand.results) ?? [];
  return results.map(({ wager, line }) => `${wager === "raise" ? "ante" : wager} ${line}`);
}

export function legend(view) {
  const terms = view.wagers[0].paytable.map(({ label, pays }) => `${label}: ${pays}`).join("  ·  ");
  const motto = view.family === "stud" ? "Dealer qualifies with ace-king or better" : terms;
  const arc = (id, y, sweep) => svg("path", { id, d: `M${-sweep} ${y}Q0 ${y + 64} ${sweep} ${y}` });
  const along = (id, text, size) =>
    svg(
      "text",
      { "font-size": size },
      svg("textPath", { href: `#${id}`, startOffset: "50%" }, text.toUpperCase()),
    );
  return svg(
    "svg",
    { class: "legend", viewBox: "-280 -14 560 98", role: "img", "aria-label": motto },
    svg("defs", null, arc("title-arc", 0, 270), arc("motto-arc", 32, 275)),
    along("title-arc", view.title, Math.min(29, 590 / view.title.length)),
    svg("path", { class: "band", d: "M-268 15Q0 77 268 15l5 23Q0 103-273 38Z" }),
    svg("g", { class: "motto" }, along("motto-arc", motto, Math.min(13, 620 / motto.length))),
  );
}

/** `lit` holds the lines that have just paid. */
export function payTable(wager, lit) {
  const title = wager.wager === "ante" ? "Raise pays" : `${wager.label} · ${limits(wager)}`;
  // The cloth has room for the odds alone; Help has every word.
  const short = (text) =>
    text
      .replace(/^Seven card straight flush with/, "7-card str. flush,")
      .replace("Seven card", "7-card")
      .replace(/, envy.*| of the meter/, "");
  const row = ({ line, label, pays }) =>
    h(
      "div",
      { class: lit.includes(`${wager.wager} ${line}`) && "lit" },
      h("dt", null, short(label)),
      h("dd", null, short(pays)),
    );
  return h(
    "section.paytable",
    { "data-wager": wager.wager },
    h("h2", null, title),
    h("dl", null, wager.paytable.map(row)),
  );
}
