// Draws a view on the cloth. It decides nothing: what may be done comes with the view.

import { sorted } from "../ui/cards.js";
import { arrange, h, kept, range, redraw } from "../ui/dom.js";
import { money } from "../ui/format.js";
import { countTo, flyIn, flyOut, still, turnOver } from "../ui/motion.js";
import { play } from "../ui/sound.js";
import { Hand } from "./hand.js";
import { deck, legend, litLines, payTable, rack, tabled } from "./print.js";
import { Seat } from "./seats.js";
import { Boxes } from "./spots.js";

const LONGEST_DEAL_MS = 1100;
const PLACES = { 1: [1], 2: [1, 2], 3: [1, 2, 3], 4: [1, 0, 3, 2], 5: [3, 2, 4, 1, 0] };

/** A finished round stays on show until the player bets again. */
export function roundOnShow(view) {
  const seat = view.seats.find((other) => other.seat === view.you?.seat);
  return view.round?.status !== "in_play" && seat?.stakes.length ? null : view.round;
}

export class Felt {
  #rack = rack();
  #deck = deck();
  #legend = h(".legend-place");
  #tables = [h(".tables.left"), h(".tables.right")];
  #jackpot = h("span.meter-amount");
  #meter = h(
    ".meter",
    { role: "group", "aria-label": "Jackpot" },
    h("span.meter-title", null, "Jackpot"),
    this.#jackpot,
  );
  #dealer = h(".dealer-place");
  #own = h(".own-place");
  #others = h(".others");
  #seats = new Map();
  #hands = new Map();
  #round = undefined;

  constructor(picker, onBet, ...extras) {
    this.picker = picker;
    this.boxes = new Boxes(onBet);
    this.node = h(
      "main.stage",
      null,
      h(".rail", null, h(".trim", null, h(".cloth"))),
      this.#rack,
      this.#deck,
      this.#legend,
      this.#dealer,
      this.#own,
      this.boxes.node,
      this.#others,
      this.#meter,
      this.#tables,
      extras,
    );
  }

  /** Returns how many milliseconds its cards will be moving. */
  draw(view, { paid, moving, naming }) {
    const round = roundOnShow(view);
    if (round?.number !== this.#round) this.#sweep();
    this.#round = round?.number;
    Object.assign(this.node.dataset, {
      family: view.family,
      company: view.seat_count > 1,
      meter: Boolean(view.meter),
    });
    this.#print(view, paid ? round : null);
    const seats = this.#drawSeats(view, round, paid);
    const changes = this.#drawHands(view, round, seats, { ...naming, result: paid });
    this.boxes.draw(view, round, paid, moving ? this.#places() : null);
    return moving ? this.#animate(changes) : 0;
  }

  drawMeter(meter) {
    this.#meter.hidden = !meter;
    if (!meter) return;
    this.#meter.firstChild.textContent = meter.notice ? "Jackpot closed" : "Jackpot";
    countTo(this.#jackpot, meter.cents, (cents) => money(cents, meter.currency));
  }

  /** Gathers the last round's cards back into the deck. */
  #sweep() {
    const cards = still() ? [] : [...this.#hands.values()].flatMap((hand) => hand.elements);
    const [stage, to, ...from] = [this.node, this.#deck, ...cards].map((node) =>
      node.getBoundingClientRect(),
    );
    cards.forEach((card, index) => {
      const { left, top, width } = from[index];
      card.inert = true;
      card.style.setProperty("--w", `${width}px`);
      Object.assign(card.style, { left: `${left - stage.left}px`, top: `${top - stage.top}px` });
      this.node.append(card);
      flyOut(card, to, index * 8);
    });
    this.#hands.clear();
  }

  #places() {
    const { left, width, bottom } = this.node.getBoundingClientRect();
    return {
      rack: this.#rack.getBoundingClientRect(),
      player: { left, width, top: bottom, height: 0 },
    };
  }

  #print(view, round) {
    const lit = litLines(round);
    const wagers = tabled(view);
    redraw(this.#legend, [view.title, view.wagers[0]], () => legend(view));
    [wagers.slice(0, 1), wagers.slice(1)].forEach((some, side) =>
      redraw(this.#tables[side], [some, lit], () => some.map((wager) => payTable(wager, lit))),
    );
  }

  /** The player always sits in the middle, with the other seats around in their order. */
  #drawSeats(view, round, paid) {
    const after = view.you?.seat ?? 0;
    const count = view.seat_count - (view.you ? 1 : 0);
    const seats = range(count).map((step) => {
      const number = ((after + step) % view.seat_count) + 1;
      const seat = kept(this.#seats, number, () => new Seat(number));
      seat.node.dataset.place = PLACES[count][step];
      seat.draw(view, round, paid);
      return seat;
    });
    arrange(
      this.#others,
      seats.map((seat) => seat.node),
    );
    return seats;
  }

  #drawHands(view, round, seats, naming) {
    const places = view.family === "stud" ? 0 : 2;
    const hands = round?.hands ?? [];
    const display = (key, make) => kept(this.#hands, key, make);
    const jobs = [];

    const own = hands.filter((hand) => hand.yours);
    const ownNodes = (own.length || !view.you ? own : [null]).map((hand) => {
      const shown = display(`own ${hand?.box}`, () => this.#ownHand(own.length > 1 && hand.box));
      jobs.push(() => this.#drawOwn(shown, hand, places, naming));
      return shown.node;
    });
    this.#own.dataset.hands = ownNodes.length;
    arrange(this.#own, ownNodes);

    for (const seat of seats) {
      const theirs = hands.filter((hand) => hand.seat === seat.number && !hand.yours);
      arrange(
        seat.hands,
        theirs.map((hand) => {
          const shown = display(hand.box, () => seat.newHand(hand));
          shown.node.classList.toggle("folded", hand.decision === "fold");
          jobs.push(() => lay(shown, hand.held, hand.decision === "set", 0));
          return shown.node;
        }),
      );
    }

    const dealer = display("dealer", () => new Hand("Dealer's hand", "dealer"));
    arrange(this.#dealer, [dealer.node]);
    jobs.push(() => lay(dealer, round?.dealer, places > 0, places));
    const changes = jobs.map((job) => job());
    const named = naming.dealer && round?.dealer;
    dealer.name(named ? (named.back_name ?? named.name) : "", named ? named.front_name : "");
    return changes;
  }

  #ownHand(box) {
    const hand = new Hand(box ? `Your hand on box ${box}` : "Your hand", "own", (card) =>
      this.picker.toggle(card),
    );
    if (box) hand.back.name.dataset.box = box;
    this.picker.attach(hand);
    return hand;
  }

  #drawOwn(shown, hand, places, naming) {
    const { picker } = this;
    const picking = Boolean(hand?.in_play && picker.cards.length);
    const setting = picking && places > 0;
    const held = hand?.held;
    const cards = held?.cards.every(Boolean) ? { ...held, cards: sorted(held.cards) } : held;
    const changes = setting
      ? shown.draw(picker.rest, picker.chosen, places)
      : lay(shown, cards, false, places);
    shown.offer(picking, picker.chosen);
    shown.node.classList.toggle("setting", setting);
    shown.node.classList.toggle("in-play", Boolean(hand?.in_play));
    shown.node.classList.toggle("folded", hand?.decision === "fold");
    shown.node.classList.toggle("won", naming.result && hand?.net_cents > 0);
    shown.node.classList.toggle("foul", Boolean(setting && naming.setting?.foul));
    const names = (setting ? naming.setting : naming.own && held) || {};
    shown.name(names.back_name ?? names.name, names.front_name);
    return changes;
  }

  /** New cards come from the deck one at a time around the table; then hidden ones are turned. */
  #animate(changes) {
    const from = this.#deck.getBoundingClientRect();
    const order = range(7)
      .flatMap((turn) => changes.map(({ added }) => added[turn]))
      .filter(Boolean);
    const gap = Math.min(75, LONGEST_DEAL_MS / order.length);
    const ends = order.flatMap((card, index) => {
      const landed = flyIn(card, from, {
        delay: index * gap,
        start: { rotate: "-35deg", scale: 0.7 },
      });
      if (landed || index === 0) play("card", index * gap);
      return [landed, card.dataset.card ? turnOver(card, index * gap + 200) : 0];
    });
    for (const { turned } of changes)
      ends.push(...turned.map((card, index) => turnOver(card, 120 + index * 110)));
    if (changes.some(({ turned }) => turned.length)) play("card", 150);
    return Math.max(0, ...ends);
  }
}

function lay(shown, held, split, places) {
  if (held?.front) return shown.draw(sorted(held.back), sorted(held.front), places);
  const cards = held?.cards ?? [];
  return split
    ? shown.draw(cards.slice(2), cards.slice(0, 2), places)
    : shown.draw(cards, [], places);
}
