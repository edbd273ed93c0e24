// The betting spots, and the chips on them.

import { stack } from "../ui/chips.js";
import { arrange, h, kept, range } from "../ui/dom.js";
import { amount, limits, money, sum, tone } from "../ui/format.js";
import { animate, flyIn, flyOut } from "../ui/motion.js";
import { play } from "../ui/sound.js";
import { handInPlay, ownSeat } from "./commands.js";
import { ownHands } from "./showdown.js";

const ADMIRE_MS = 1100;
/** With more spots than these, the side bets stand apart, in rows of at most `ROW_SPOTS`. */
const BOX_SPOTS = 5;
const ROW_SPOTS = 6;

class Spot {
  #cents = 0;
  #chips = null;

  /** `wager` is the spot's limits, unless its chips come later in the hand. */
  constructor({ wager: name, label }, wager, main, box, { onBet, onPoint }) {
    this.label = `${label}${box ? `, box ${box}` : ""}`;
    this.tag = h("span.tag", { "data-label": label });
    const print = h(
      "span.print",
      { "aria-hidden": "true" },
      box && main && h("span.box-number", null, box),
      h("span", null, label),
      wager && h("small", null, limits(wager)),
    );
    const letters = Math.max(
      Math.min(label.length, 8),
      label.length / 2,
      ...label.split(" ").map((word) => word.length),
    );
    const attributes = { "data-wager": name, "--letters": letters };
    const events = { onclick: onBet, onpointerenter: onPoint, onfocus: onPoint };
    const kind = `${main ? ".main" : ""}${wager?.metered ? ".metered" : ""}`;
    this.node = wager
      ? h(`button.spot${kind}`, { ...attributes, ...events }, print, this.tag)
      : h("span.spot.later", { ...attributes, role: "img" }, print, this.tag);
  }

  draw(cents, net, open, places) {
    if (net !== null) this.#settle(net, places);
    else if (cents !== this.#cents) this.#stake(cents, places);
    const text =
      net === null
        ? cents
          ? amount(cents)
          : ""
        : net
          ? money(net, null, { trim: true, sign: true })
          : "Push";
    this.tag.textContent = text;
    this.tag.className = `tag ${net === null ? "" : tone(net)}`;
    this.node.classList.toggle("staked", text !== "");
    this.node.ariaLabel = `${this.label}: ${net === null ? text || "empty" : `empty, last result ${text}`}`;
    this.node.disabled = !open;
  }

  #stake(cents, places) {
    this.#chips?.remove();
    this.#chips = cents ? stack(cents) : null;
    if (this.#chips) this.tag.before(this.#chips);
    if (cents > this.#cents && places) {
      flyIn(this.#cents ? this.#chips.lastChild : this.#chips, places.player, { duration: 260 });
      play("chip");
    }
    this.#cents = cents;
  }

  #settle(net, places) {
    const chips = this.#chips;
    [this.#chips, this.#cents] = [null, 0];
    if (!chips || !places) return chips?.remove();
    animate(this.tag, [{ scale: 0 }, { scale: 1 }], 300);
    if (net > 0) {
      const winnings = stack(net);
      winnings.classList.add("winnings");
      this.tag.before(winnings);
      flyOut(winnings, places.player, ADMIRE_MS);
      flyIn(winnings, places.rack, { duration: 480 });
    }
    flyOut(chips, net < 0 ? places.rack : places.player, net < 0 ? 250 : ADMIRE_MS);
  }
}

/** The player's own box, or every box of a table whose boxes are there to choose from. */
export class Boxes {
  #row = h(".boxes");
  #sides = h(".side-bets");
  node = h(".spots", { role: "group", "aria-label": "Betting spots" }, this.#sides, this.#row);
  #boxes = new Map();
  #spots = new Map();
  /** The box whose side bets are on show, where they stand apart. */
  #current = null;

  /** `onPoint` hears of the wager whose spot is pointed at. */
  constructor(onBet, onPoint) {
    Object.assign(this, { onBet, onPoint });
  }

  /** `round` is the one on show, if any; `paid` says whether its results are. */
  draw(view, round, paid, places) {
    const shared = view.box_count > view.seat_count || view.boxes_per_seat > 1;
    const numbers = shared
      ? range(view.box_count).map((index) => index + 1)
      : [view.you?.seat ?? 0];
    const { spots } = view.layout;
    const sides = spots.filter(({ wager }) => view.wagers.slice(1).some((s) => s.wager === wager));
    const apart = (shared ? sides.length > 1 : spots.length > BOX_SPOTS) ? sides : [];
    const inBox = spots.filter((spot) => !apart.includes(spot));
    const draw = (box, some) =>
      some.map((spot) => this.#drawSpot(view, round, { box, spot, shared, paid, places }));

    const boxes = numbers.map((box, index) => {
      const node = kept(this.#boxes, box, () => h(".box", { "data-box": box }));
      node.style.setProperty("--off-centre", (4 * index) / (numbers.length - 1 || 1) - 2);
      node.classList.toggle("in-play", handInPlay(view)?.box === box);
      arrange(node, draw(box, inBox));
      return node;
    });
    this.#row.classList.toggle("shared", shared);
    this.#row.style.setProperty("--spot-count", inBox.length);
    this.#row.style.setProperty("--box-count", boxes.length);
    arrange(this.#row, boxes);

    const own = [...(ownSeat(view)?.stakes ?? []), ...ownHands(round)].map(({ box }) => box);
    const current = [handInPlay(view)?.box, this.#current, ...own].find((box) => own.includes(box));
    const rows = Math.ceil(apart.length / ROW_SPOTS);
    this.#sides.hidden = !rows;
    this.#sides.style.setProperty("--columns", Math.ceil(apart.length / rows));
    const heading = shared && h("small", null, `Side bets on box ${current ?? numbers[0]}`);
    arrange(this.#sides, [heading, ...draw(current ?? numbers[0], apart)].filter(Boolean));
  }

  #drawSpot(view, round, { box, spot, shared, paid, places }) {
    const wager = view.wagers.find((offered) => offered.wager === spot.wager);
    const main = wager === view.wagers[0];
    const onPoint = () => this.onPoint(spot.wager);
    const onBet = () => {
      this.#current = box;
      onPoint();
      this.onBet(spot.wager, box);
    };
    const make = () => new Spot(spot, wager, main, shared && box, { onBet, onPoint });
    const shown = kept(this.#spots, JSON.stringify([box, spot, wager && limits(wager)]), make);
    const hand = round?.hands.find((held) => held.box === box && (shared || held.yours));
    const coming = view.seats
      .flatMap((seat) => seat.stakes)
      .find((stake) => stake.box === box && stake.wager === spot.wager)?.cents;
    const settled = paid && !coming;
    const cents = coming ?? sum(spot.results.map((name) => hand?.stakes_cents[name] ?? 0));
    const results = (settled && hand?.results.filter((r) => spot.results.includes(r.wager))) || [];
    const net = results.length ? sum(results.map((result) => result.net_cents)) : null;
    const open = view.you !== null && view.round?.status !== "in_play";
    shown.draw(settled ? 0 : cents, net, open, places);
    return shown.node;
  }
}
