// The cards that the player has picked for a move.

import { sorted } from "../ui/cards.js";

const DRAG_PIXELS = 8;

export class Picker {
  cards = [];
  chosen = [];
  #most = 0;
  #dragged = false;

  /** `order` lays out the cards on offer. */
  constructor(onChange, order = sorted) {
    Object.assign(this, { onChange, order });
  }

  /** Keeps the choice for as long as the same cards are on offer. */
  offer(cards, most) {
    const next = most ? this.order(cards) : [];
    if (next.join() !== this.cards.join()) this.chosen = [];
    this.cards = next;
    this.#most = most;
  }

  get rest() {
    return this.cards.filter((card) => !this.chosen.includes(card));
  }

  choose(cards) {
    this.chosen = cards;
    this.onChange();
  }

  /** One card too many sends back the one that was picked first. */
  toggle(card) {
    if (this.#dragged || !this.cards.includes(card)) return;
    const others = this.chosen.filter((held) => held !== card);
    this.choose(this.chosen.includes(card) ? others : [...others, card].slice(-this.#most));
  }

  /** Lets a hand's cards be dragged between its groups, or reached with the arrow keys. */
  attach(hand) {
    hand.node.addEventListener("pointerdown", (event) => this.#drag(hand, event));
    hand.node.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const place = hand.elements.indexOf(event.target);
      if (step) hand.elements.at((place + step) % hand.elements.length).focus();
    });
  }

  #drag(hand, start) {
    const element = start.target.closest(".arranging button.card:enabled");
    if (!element || start.button !== 0) return;
    const gesture = new AbortController();
    const listen = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
    const end = () => {
      gesture.abort();
      element.style.translate = "";
      element.classList.remove("dragged");
      // The click that ends a drag comes first, and is not a tap.
      setTimeout(() => (this.#dragged = false));
    };
    listen("pointermove", (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      this.#dragged ||= Math.hypot(x, y) > DRAG_PIXELS;
      if (!this.#dragged) return;
      element.classList.add("dragged");
      element.style.translate = `${x}px ${y}px`;
    });
    listen("pointercancel", end);
    listen("pointerup", (event) => {
      const under = document.elementsFromPoint(event.clientX, event.clientY);
      if (this.#dragged) this.#drop(hand, element, under);
      end();
    });
  }

  /** Picked cards lie outside the first group. One dropped among enough replaces the one below. */
  #drop(hand, element, under) {
    const card = element.dataset.card;
    const target = under.find((node) => node !== element && hand.elements.includes(node))?.dataset
      .card;
    const picked = this.chosen.includes(card);
    const [first, ...others] = hand.node.children;
    const full = this.chosen.length === this.#most;
    if (!picked && others.some((group) => under.includes(group))) {
      this.choose(
        [...this.chosen.filter((held) => !full || held !== target), card].slice(-this.#most),
      );
    } else if (picked && under.includes(first)) {
      this.choose(this.chosen.filter((held) => held !== card));
    }
  }
}
