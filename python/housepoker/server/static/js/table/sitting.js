import { h, put } from "../ui/dom.js";
import { money, plural, sum, tone } from "../ui/format.js";
import { ownNet } from "./showdown.js";

const SHOWN = 12;

/** The rounds played since this table was opened in the page, each a link to its replay. */
export class Sitting {
  #nets = new Map();
  node = h("section.sitting", { "aria-label": "This sitting", hidden: true });

  constructor(table, currency) {
    Object.assign(this, { table, currency });
  }

  add(round) {
    this.#nets.set(round.number, ownNet(round));
    const cash = (cents) => money(cents, this.currency, { sign: true, trim: true });
    const total = sum([...this.#nets.values()]);
    const link = ([number, net]) =>
      h(
        `a.figure.${tone(net)}`,
        { href: `#/history/${this.table}/${number}`, title: `Replay round ${number}` },
        net ? cash(net) : "Even",
      );
    this.node.hidden = false;
    put(
      this.node,
      h(
        "h2",
        null,
        plural(this.#nets.size, "round"),
        h(`span.total.figure.${tone(total)}`, null, cash(total)),
      ),
      h(".nets", null, [...this.#nets].slice(-SHOWN).map(link)),
    );
  }
}
