// What is printed on the cloth, and the furniture that stands on it.

import { cardElement } from "../ui/cards.js";
import { clay } from "../ui/chips.js";
import { h, range, redraw, svg } from "../ui/dom.js";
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

/** The wager whose pay table prices this result. */
export const pricing = ({ wagers }, result) =>
  wagers.find(({ priced }) => priced.includes(result.wager));

/** The lines that have just paid, each with the wager whose table it is in. */
export const litLines = (view, round) =>
  ownHands(round)
    .flatMap((hand) => hand.results.filter((result) => result.line))
    .map((result) => ({ wager: pricing(view, result)?.wager, line: result.line }));

function legend(view) {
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
      { class: lit.some((paid) => paid.wager === wager.wager && paid.line === line) && "lit" },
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

/**
 * The cloth's title and pay tables. A wide cloth has a table on each side, and a narrow one has one
 * in the middle. Where there are more, it shows the one that was last bet on, pointed at or paid.
 */
export class Print {
  #paged = h(".paged");
  #count = h("span");
  #pager = h(
    ".pager",
    { role: "group", "aria-label": "More pay tables" },
    h("button", { "aria-label": "Previous pay table", onclick: () => this.#turn(-1) }, "‹"),
    this.#count,
    h("button", { "aria-label": "Next pay table", onclick: () => this.#turn(1) }, "›"),
  );
  middle = h(".print-place");
  sides = [h(".tables.left"), h(".tables.right", null, this.#paged, this.#pager)];
  #view = null;
  #lit = [];
  #featured = null;
  #page = 0;

  /** `round` is the one whose results are on show, if any. */
  draw(view, round) {
    const lit = litLines(view, round);
    const paid = lit.length > 0 && !this.#lit.length;
    [this.#view, this.#lit] = [view, lit];
    this.feature(paid ? lit.at(-1).wager : null);
  }

  feature(name) {
    const [view, lit] = [this.#view, this.#lit];
    const wagers = tabled(view);
    const place = wagers.findIndex(({ wager }) => wager === name);
    if (place > 0) this.#page = place - 1;
    if (name) this.#featured = name;
    const [left, ...others] = wagers;
    const right = others[this.#page];
    const central = (view.round?.status !== "in_play" && this.#featured) || view.wagers[0].wager;
    const middle = wagers.find(({ wager }) => wager === central);
    const table = (wager, paid) => wager && payTable(wager, paid);
    const changes = [
      redraw(this.middle, [view.title, view.layout.motto, middle], () => [
        table(middle, []),
        h(".legend-place", null, legend(view)),
      ]),
      redraw(this.sides[0], [left, lit], () => table(left, lit)),
      redraw(this.#paged, [right, lit], () => table(right, lit)),
    ];
    this.#pager.hidden = others.length < 2;
    this.#count.textContent = `${this.#page + 1} of ${others.length}`;
    if (changes.includes(true)) this.fit();
  }

  #turn(step) {
    const others = tabled(this.#view).slice(1);
    this.feature(others.at((this.#page + step) % others.length).wager);
  }

  /** A table too long for the middle is left to the drawer. One too long for its side scrolls. */
  fit() {
    const table = this.middle.querySelector(".paytable");
    table?.removeAttribute("hidden");
    table?.toggleAttribute("hidden", table.offsetHeight > this.middle.offsetHeight);
    for (const list of this.sides.flatMap((side) => [...side.querySelectorAll("dl")])) {
      list.tabIndex = list.scrollHeight > list.clientHeight + 1 ? 0 : -1;
      const lit = list.querySelector(".lit");
      if (lit) list.scrollTop = lit.offsetTop - list.offsetTop - list.clientHeight / 2;
    }
  }
}
