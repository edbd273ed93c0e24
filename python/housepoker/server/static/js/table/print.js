// What is printed on the cloth, and the furniture that stands on it.

import { cardElement } from "../ui/cards.js";
import { clay } from "../ui/chips.js";
import { h, range, svg } from "../ui/dom.js";
import { limits } from "../ui/format.js";
import { ownHands } from "./showdown.js";

const RACK = [100, 100, 500, 500, 2_500, 2_500, 10_000, 10_000, 50_000, 100_000];
const MANY_LINES = 10;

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

export const tabled = (view) => view.wagers.filter(({ title }) => title);

/** The lines that have just paid. A wager made later in the hand is priced in the first's table. */
export function litLines({ wagers }, round) {
  const table = (name) => (wagers.find(({ wager }) => wager === name) ?? wagers[0]).wager;
  return ownHands(round).flatMap((hand) =>
    hand.results.map(({ wager, line }) => `${table(wager)} ${line}`),
  );
}

export function legend(view) {
  const { motto } = view.layout;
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
  const row = ({ line, label, pays, short_pays: price }) =>
    h(
      "div",
      { class: lit.includes(`${wager.wager} ${line}`) && "lit" },
      h("dt", null, label),
      h("dd", null, price ?? pays),
    );
  return h(
    "section.paytable",
    { "data-wager": wager.wager, "data-long": wager.paytable.length > MANY_LINES },
    h("h2", null, wager.title, wager.title === wager.label && ` · ${limits(wager)}`),
    h("dl", null, wager.paytable.map(row)),
  );
}
