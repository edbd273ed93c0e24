import { cardElement, showCard, sorted } from "../ui/cards.js";
import { arrange, h, kept, put, range } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { slide } from "../ui/motion.js";

const MARKS = {
  win: "Wins",
  loss: "Loses",
  push: "Push",
  fold: "Folded",
  unqualified: "Does not qualify",
};

/**
 * A hand of `size` cards as `Hand.draw` takes it: every group of the layout, with what lies in it.
 * `apart` spreads face-down cards over the groups; `sort` orders a hand of one group too.
 */
export function grouped({ groups }, held, size, { apart = false, sort = false } = {}) {
  const several = groups.length > 1;
  const hidden = apart && several && held?.cards.length && !held.cards.some(Boolean);
  return groups.map((group) => {
    const found = held?.groups.find((other) => other.group === group.group);
    const cards = hidden ? Array(group.size).fill(null) : (found?.cards ?? []);
    return {
      ...group,
      ...found,
      size: several ? group.size : size,
      cards: (sort || several) && cards.every(Boolean) ? sorted(cards) : cards,
    };
  });
}

/** A hand that is being arranged: the chosen cards in the group `target`, the rest in the first. */
export const arranged = (groups, target, { chosen, rest }, names = []) =>
  groups.map((group, place) => ({
    ...group,
    name: names.find((named) => named.group === group.group)?.name,
    cards: group.group === target ? chosen : place ? [] : rest,
  }));

/** How many cards wide a hand lies, for the styles to size it by. */
export const across = (groups, size) => size * 1.07 + 0.3 * (groups.length - 1);

class Group {
  cards = h(".cards");
  name = h("p.hand-name");

  constructor({ group, label }) {
    this.name.dataset.label = label ?? "";
    this.node = h(".group", { "data-group": group }, this.cards, this.name);
  }

  draw(cards, places) {
    const slots = range(Math.max(0, places - cards.length)).map(() => h("span.slot"));
    this.node.style.setProperty("--count", cards.length + slots.length);
    this.node.style.setProperty("--places", places || cards.length);
    this.node.hidden = !cards.length && !places;
    arrange(this.cards, [...cards, ...slots]);
  }
}

/** One hand on the felt. A card keeps its element from the deal on, so it can be seen to move. */
export class Hand {
  #elements = [];
  #groups = new Map();

  /** With `onPick`, the cards are buttons. */
  constructor(label, kind, onPick = null) {
    this.onPick = onPick;
    this.node = h(`.hand.${kind}`, { role: "group", "aria-label": label });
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
  draw(groups, { arranging = false, slots = arranging } = {}) {
    const cards = groups.flatMap((group) => group.cards);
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
    const left = [...elements];
    slide(this.#elements, () => {
      const nodes = groups.map((group) => {
        const shown = kept(this.#groups, group.group, () => new Group(group));
        shown.draw(left.splice(0, group.cards.length), slots || !cards.length ? group.size : 0);
        return shown.node;
      });
      arrange(this.node, nodes);
      this.node.classList.toggle("arranging", arranging);
    });
    if (elements.includes(focused)) focused.focus();
    this.#elements = elements;
    return { added, turned };
  }

  /** Names the groups. At a showdown, `marks` holds how each fared and the cards that decided. */
  name(groups, marks = []) {
    for (const [key, { node, name }] of this.#groups) {
      const { name: called, gloss } = groups.find(({ group }) => group === key) ?? {};
      const result = marks.find(({ group }) => group === key)?.result;
      node.dataset.result = result ?? "";
      const mark = result && [h("b.mark", null, MARKS[result]), " "];
      put(name, called && [mark, capital(called), gloss && h("span.gloss", null, ` (${gloss})`)]);
    }
    const making = marks.length ? groups.flatMap((group) => group.made_with ?? []) : [];
    this.pickOut([...making, ...marks.flatMap((mark) => mark.deciding ?? [])]);
  }

  /** Brings these cards forward, and lets the others fade. */
  pickOut(cards = []) {
    for (const element of this.#elements) {
      const counts = cards.includes(element.dataset.card);
      element.classList.toggle("counts", counts);
      element.classList.toggle("idle", cards.length > 0 && !counts);
    }
  }

  /** Makes the cards playable or not, and marks those that are chosen. */
  offer(playable, chosen = []) {
    for (const element of this.#elements) {
      element.disabled = !playable;
      element.ariaPressed = playable ? String(chosen.includes(element.dataset.card)) : null;
    }
  }
}
