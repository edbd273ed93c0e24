// The betting spots, and the chips on them.

import { stack } from "../ui/chips.js";
import { arrange, h, kept, range } from "../ui/dom.js";
import { amount, limits, money, sum, tone } from "../ui/format.js";
import { animate, flyIn, flyOut } from "../ui/motion.js";
import { play } from "../ui/sound.js";

const ADMIRE_MS = 1100;

class Spot {
  #cents = 0;
  #chips = null;

  /** `wager` is the spot's limits, unless its chips come later in the hand. */
  constructor({ wager: name, label }, wager, main, box, onBet) {
    this.label = `${label}${box ? `, box ${box}` : ""}`;
    this.tag = h("span.tag");
    const print = h(
      "span.print",
      { "aria-hidden": "true" },
      box && main && h("span.box-number", null, box),
      label,
      wager && h("small", null, limits(wager)),
    );
    const attributes = { "data-wager": name, "--letters": label.length };
    this.node = wager
      ? h(`button.spot${main ? ".main" : ""}`, { ...attributes, onclick: onBet }, print, this.tag)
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
  node = h(".boxes", { role: "group", "aria-label": "Betting spots" });
  #boxes = new Map();
  #spots = new Map();

  constructor(onBet) {
    this.onBet = onBet;
  }

  /** `round` is the one on show, if any; `paid` says whether its results are. */
  draw(view, round, paid, places) {
    const shared = view.box_count > view.seat_count || view.boxes_per_seat > 1;
    const numbers = shared
      ? range(view.box_count).map((index) => index + 1)
      : [view.you?.seat ?? 0];
    const boxes = numbers.map((box) =>
      kept(this.#boxes, box, () => h(".box", { "data-box": box })),
    );
    this.node.classList.toggle("shared", shared);
    this.node.style.setProperty("--spot-count", view.layout.spots.length);
    arrange(this.node, boxes);

    const open = view.you !== null && view.round?.status !== "in_play";
    const stakes = view.seats.flatMap((seat) => seat.stakes);
    numbers.forEach((box, index) => {
      const hand = round?.hands.find((held) => held.box === box && (shared || held.yours));
      const spots = view.layout.spots.map((spot) => {
        const wager = view.wagers.find((offered) => offered.wager === spot.wager);
        const onBet = () => this.onBet(spot.wager, box);
        const make = () => new Spot(spot, wager, wager === view.wagers[0], shared && box, onBet);
        return kept(this.#spots, JSON.stringify([box, spot, wager && limits(wager)]), make);
      });
      boxes[index].style.setProperty("--off-centre", index - (numbers.length - 1) / 2);
      boxes[index].classList.toggle("in-play", Boolean(hand?.yours && hand.in_play));
      arrange(
        boxes[index],
        spots.map((spot) => spot.node),
      );
      view.layout.spots.forEach(({ wager, results: names }, place) => {
        const coming = stakes.find((stake) => stake.box === box && stake.wager === wager)?.cents;
        const cents = coming ?? sum(names.map((name) => hand?.stakes_cents[name] ?? 0));
        const results =
          paid && !coming ? (hand?.results.filter((r) => names.includes(r.wager)) ?? []) : [];
        const net = results.length ? sum(results.map((result) => result.net_cents)) : null;
        spots[place].draw(paid && !coming ? 0 : cents, net, open, places);
      });
    });
  }
}
