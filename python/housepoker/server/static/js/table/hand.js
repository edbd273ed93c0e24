import { cardElement, showCard } from "../ui/cards.js";
import { arrange, h, range } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { slide } from "../ui/motion.js";

class Group {
  constructor(kind) {
    this.cards = h(".cards");
    this.name = h("p.hand-name");
    this.node = h(`.group.${kind}`, null, this.cards, this.name);
  }

  draw(cards, places) {
    const slots = range(Math.max(0, places - cards.length)).map(() => h("span.slot"));
    this.cards.style.setProperty("--count", Math.max(2, cards.length + slots.length));
    this.node.hidden = !cards.length && !places;
    arrange(this.cards, [...cards, ...slots]);
  }
}

/** One hand on the felt. A card keeps its element from the deal on, so it can be seen to move. */
export class Hand {
  #elements = [];

  /** With `onPick`, the cards are buttons. */
  constructor(label, kind, onPick = null) {
    this.onPick = onPick;
    this.back = new Group("behind");
    this.front = new Group("in-front");
    this.node = h(
      `.hand.${kind}`,
      { role: "group", "aria-label": label },
      this.back.node,
      this.front.node,
    );
  }

  get elements() {
    return this.#elements;
  }

  #create(card) {
    const element = cardElement(card, this.onPick ? "button" : "span");
    if (this.onPick)
      element.addEventListener("click", (event) => this.onPick(element.dataset.card, event));
    return element;
  }

  /** Lays out the cards (null is face down), and returns the elements that are new or were turned. */
  draw(back, front = [], frontPlaces = 0) {
    const cards = [...back, ...front];
    const spare = [...this.#elements];
    const take = (card) => {
      const index = spare.findIndex((element) => element.dataset.card === (card ?? ""));
      return index < 0 ? null : spare.splice(index, 1)[0];
    };
    const added = [];
    const turned = [];
    const elements = cards.map(take).map((element, index) => {
      if (element) return element;
      const hidden = take(null);
      const made = hidden ? showCard(hidden, cards[index]) : this.#create(cards[index]);
      (hidden ? turned : added).push(made);
      return made;
    });

    const focused = document.activeElement;
    slide(this.#elements, () => {
      this.back.draw(elements.slice(0, back.length), 5);
      this.front.draw(elements.slice(back.length), frontPlaces);
    });
    if (elements.includes(focused)) focused.focus();
    this.#elements = elements;
    return { added, turned };
  }

  name(back, front) {
    this.back.name.textContent = capital(back);
    // There is no room under two cards to say what a joker stands for.
    this.front.name.textContent = capital(front).replace(/ \(.*\)/, "");
  }

  /** Makes the cards playable or not, and marks those that are chosen. */
  offer(playable, chosen = []) {
    for (const element of this.#elements) {
      element.disabled = !playable;
      element.ariaPressed = playable ? String(chosen.includes(element.dataset.card)) : null;
    }
  }
}
