// Draws a view on the cloth. It decides nothing: what may be done comes with the view.

import { arrange, h, kept, range, redraw } from "../ui/dom.js";
import { money } from "../ui/format.js";
import { countTo, flyIn, flyOut, still, turnOver } from "../ui/motion.js";
import { play } from "../ui/sound.js";
import { pickingMove } from "./commands.js";
import { Hand, across, arranged, grouped } from "./hand.js";
import { Print, deck, rack } from "./print.js";
import { Seat, placeOf, standing } from "./seats.js";
import { marksOf, opposingMarks, otherBanker, ownHands } from "./showdown.js";
import { Boxes } from "./spots.js";

const LONGEST_DEAL_MS = 1100;
/** What the column gives up, in this order, until the words fit. The styles say how. */
const SAVINGS = ["smaller", "terse", "smallest", "unlisted"];

/** A finished round stays on show until the player bets again. */
export function roundOnShow(view) {
  const seat = view.seats.find((other) => other.seat === view.you?.seat);
  return view.round?.status !== "in_play" && seat?.stakes.length ? null : view.round;
}

export class Felt {
  #rack = rack();
  #deck = deck();
  #print = new Print();
  #jackpot = h("span.meter-amount");
  #meter = h(
    ".meter",
    { role: "group", "aria-label": "Jackpot" },
    h("span.meter-title", null, "Jackpot"),
    this.#jackpot,
  );
  #badge = h("p.badge");
  #opponent = h(".opponent-place");
  #board = h(".board-place");
  #boardName = h("p.board-name", { "aria-hidden": "true" }, "Shared cards");
  #own = h(".own-place");
  #others = h(".others");
  #seats = new Map();
  #hands = new Map();
  #round = undefined;

  constructor(picker, onBet, caption, ...extras) {
    this.picker = picker;
    this.boxes = new Boxes(onBet, (wager) => this.#print.feature(wager));
    this.caption = caption;
    this.node = h(
      "main.stage",
      null,
      h(".rail", null, h(".trim", null, h(".cloth"))),
      this.#rack,
      this.#deck,
      h(
        ".centre",
        null,
        this.#badge,
        this.#opponent,
        this.#others,
        this.#board,
        h(".middle", null, this.#print.middle, caption),
        this.#own,
        this.boxes.node,
      ),
      this.#meter,
      this.#print.sides,
      extras,
    );
    new ResizeObserver(() => this.fit()).observe(this.node);
  }

  /** Returns how many milliseconds its cards will be moving. */
  draw(view, { paid, moving, naming }) {
    const round = roundOnShow(view);
    if (round?.number !== this.#round) this.#sweep();
    this.#round = round?.number;
    const { groups, hand_cards: own, dealer_cards: dealer, board_cards: board } = view.layout;
    Object.assign(this.node.dataset, {
      company: view.seat_count > 1,
      meter: Boolean(view.meter),
      board: board > 0,
      watching: !view.you && !ownHands(round).length,
    });
    const widths = { own: across(groups, own), opponent: across(groups, dealer || 1), board };
    for (const [name, cards] of Object.entries(widths))
      this.node.style.setProperty(`--${name}-across`, cards);
    this.#drawBadge(view, round, paid);
    this.#print.draw(view, paid ? round : null);
    const seats = this.#drawSeats(view, round, paid);
    const changes = this.#drawHands(view, round, seats, { ...naming, result: paid });
    this.boxes.draw(view, round, paid, moving ? this.#places() : null);
    return moving ? this.#animate(changes) : 0;
  }

  /** Makes room for the caption, whose length depends on the round. */
  fit() {
    const { caption, node } = this;
    node.classList.remove(...SAVINGS);
    for (const saving of SAVINGS) {
      if (caption.offsetHeight <= caption.parentNode.offsetHeight) break;
      node.classList.add(saving);
    }
    this.#print.fit();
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

  /** Says whose hand lies across the table. */
  #drawBadge(view, round, paid) {
    const banker = otherBanker(round);
    const state = banker && standing(view, round, paid, banker.seat);
    const banking = !banker && round?.banker;
    this.#badge.hidden = !view.layout.dealer_cards;
    this.#badge.classList.toggle("banker", Boolean(banker));
    redraw(this.#badge, [banker?.player_name, state, banking], () =>
      banker
        ? [
            h("span.puck", null, "Banker"),
            h("bdi", null, banker.player_name),
            h("small", { class: state.mood }, state.text),
          ]
        : ["Dealer", banking && h("span.puck", null, "You are the banker")],
    );
  }

  /** The player always sits in the middle, with the other seats around in their order. */
  #drawSeats(view, round, paid) {
    const after = view.you?.seat ?? 0;
    const count = view.seat_count - (view.you ? 1 : 0);
    const seats = range(count).map((step) => {
      const number = ((after + step) % view.seat_count) + 1;
      const seat = kept(this.#seats, number, () => new Seat(number));
      const [side, ring] = placeOf(step, count, Boolean(view.you));
      seat.node.style.setProperty("--side", side);
      seat.node.style.setProperty("--order", side * (ring + 1));
      seat.node.dataset.ring = side ? ring : "centre";
      seat.draw(view, round, paid);
      return seat;
    });
    arrange(
      this.#others,
      seats.map((seat) => seat.node),
    );
    this.#others.style.setProperty("--taken", view.seats.length - (view.you ? 1 : 0) || 1);
    return seats;
  }

  #drawHands(view, round, seats, naming) {
    const { layout } = view;
    const banker = otherBanker(round);
    const display = (key, make) => kept(this.#hands, key, make);
    const marks = (hand) => (naming.result && hand ? marksOf(hand) : []);
    const jobs = [];
    /** A hand of another player, or with null the dealer's. */
    const others = (hand, kind, marked) => {
      const whose = hand?.player_name ?? "Dealer";
      const shown = display(`${kind} ${hand?.box}`, () => new Hand(`${whose}'s hand`, kind));
      const groups = hand
        ? grouped(layout, hand.held, layout.hand_cards, { apart: Boolean(hand.decision) })
        : grouped(layout, round?.dealer, layout.dealer_cards, { apart: true });
      shown.node.classList.toggle("folded", Boolean(hand?.folded));
      jobs.push(() => {
        const changes = shown.draw(groups);
        shown.name(naming.dealer ? groups : [], marked);
        return changes;
      });
      return shown.node;
    };

    const own = ownHands(round);
    const ownNodes = (own.length || !view.you ? own : [null]).map((hand) => {
      const shown = display(`own ${hand?.box}`, () => this.#ownHand(own.length > 1 && hand.box));
      jobs.push(() => this.#drawOwn(view, shown, hand, naming, marks(hand)));
      return shown.node;
    });
    this.#own.dataset.hands = ownNodes.length > 2 ? "many" : ownNodes.length;
    this.#own.style.setProperty("--hands", ownNodes.length);
    arrange(this.#own, ownNodes);

    for (const seat of seats) {
      const theirs = round?.hands.filter((hand) => hand.seat === seat.number && !hand.yours) ?? [];
      const hands = theirs.map((hand) => (hand === banker ? null : hand));
      arrange(
        seat.hands,
        hands.map((hand) => others(hand, "other", marks(hand))),
      );
    }
    const opposing = naming.result ? opposingMarks(round) : [];
    arrange(this.#opponent, layout.dealer_cards ? [others(banker, "opponent", opposing)] : []);

    const board = display("board", () => new Hand("The shared cards", "board"));
    arrange(this.#board, layout.board_cards ? [this.#boardName, board.node] : []);
    jobs.push(() => {
      const cards = round?.board?.cards ?? [];
      const changes = board.draw([{ group: "board", size: layout.board_cards, cards }], {
        slots: true,
      });
      // The cards that the winner plays: the player's, unless the dealer won.
      const [hand] = own.filter((held) => marks(held).length && !held.folded);
      const { groups } = (opposing[0]?.result === "win" ? round.dealer : hand?.held) ?? {};
      board.pickOut(groups && [...groups.flatMap((group) => group.made_with), ...hand.deciding]);
      return changes;
    });
    return jobs.map((job) => job());
  }

  #ownHand(box) {
    const hand = new Hand(
      box ? `Your hand on box ${box}` : "Your hand",
      box ? "own.boxed" : "own",
      (card) => this.picker.toggle(card),
    );
    hand.node.style.setProperty("--box", `"Box ${box}"`);
    this.picker.attach(hand);
    return hand;
  }

  #drawOwn(view, shown, hand, naming, marks) {
    const { picker } = this;
    const { layout } = view;
    const picking = Boolean(hand?.in_play && picker.cards.length);
    const target = picking && pickingMove(view)?.pick_group;
    const groups = target
      ? arranged(layout.groups, target, picker, naming.preview?.groups)
      : grouped(layout, hand?.held, layout.hand_cards, { sort: true });
    const changes = shown.draw(groups, { arranging: Boolean(target) });
    shown.offer(picking, picker.chosen);
    shown.node.classList.toggle("in-play", Boolean(hand?.in_play));
    shown.node.classList.toggle("folded", Boolean(hand?.folded));
    shown.node.classList.toggle("foul", Boolean(target && naming.preview?.foul));
    shown.name(target || naming.own ? groups : [], marks);
    return changes;
  }

  /** New cards come from the deck one at a time around the table; then hidden ones are turned. */
  #animate(changes) {
    const from = this.#deck.getBoundingClientRect();
    const order = range(Math.max(...changes.map(({ added }) => added.length)))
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
