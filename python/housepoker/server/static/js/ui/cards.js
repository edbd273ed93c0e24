import { h, put, svg } from "./dom.js";

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const SUIT_SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const JOKER = "Jk";

// The heights of each rank's pips: in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

export function cardName(card) {
  if (!card) return "face-down card";
  if (card === JOKER) return "joker";
  return `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}`;
}

export const cardNames = (cards) => cards.map(cardName).join(", ");
const rankText = (card) => (card[0] === "T" ? "10" : card[0]);

/** A card within a line of text. */
export function cardTag(card) {
  const text = card === JOKER ? "Joker" : `${rankText(card)}${SUIT_SIGNS[card[1]]}\ufe0e`;
  return h(
    "span.card-tag",
    { role: "img", "aria-label": cardName(card), "data-suit": card[1] },
    text,
  );
}

/** Highest first, for the eye alone. */
export function sorted(cards) {
  const order = (card) => (card === JOKER ? RANKS.length : RANKS.indexOf(card[0]));
  return [...cards].sort((a, b) => order(b) - order(a) || b.localeCompare(a));
}

const art = (id, transform) => svg("use", { href: `/static/art/deck.svg#${id}`, transform });

function pip(suit, x, y, scale) {
  return art(suit, `translate(${x} ${y}) scale(${scale})${y > 70 ? " rotate(180)" : ""}`);
}

function middle(card) {
  const [rank, suit] = card;
  if (card === JOKER) return art("joker");
  if (rank === "A") return [art("wreath"), pip(suit, 50, 70, 2)];
  if (!PIPS[rank]) return [art(rank), pip(suit, 30.5, 19, 0.44), pip(suit, 69.5, 121, 0.44)];
  const [sides, centre] = PIPS[rank];
  return [
    sides.map((y) => [pip(suit, 35, y, 0.92), pip(suit, 65, y, 0.92)]),
    centre.map((y) => pip(suit, 50, y, 0.92)),
  ];
}

function corner(card, transform) {
  if (card === JOKER) {
    const letter = (text, row) => svg("text", { x: 11, y: 17 + 12 * row, "font-size": 13 }, text);
    return svg("g", { transform }, [..."JOKER"].map(letter));
  }
  const narrow = card[0] === "T" && { textLength: 20, lengthAdjust: "spacingAndGlyphs" };
  const rank = svg("text", { x: 13, y: 24, "font-size": 23, ...narrow }, rankText(card));
  return svg("g", { transform }, rank, pip(card[1], 13, 38, 0.74));
}

/** What a card shows when it is too small for pips. */
function plain(card) {
  if (card === JOKER) return [pip("star", 25, 30, 2), art("joker", "translate(2 36) scale(0.85)")];
  const narrow = card[0] === "T" && { textLength: 40, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { x: 24, y: 50, "font-size": 54, ...narrow }, rankText(card)),
    art(card[1], "translate(24 80) scale(1.95)"),
  ];
}

function face(card) {
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("g", { class: "full" }, middle(card), corner(card), corner(card, "rotate(180 50 70)")),
    svg("g", { class: "plain" }, plain(card)),
  );
}

/** Turns an element from `cardElement` to show this card, or its back for null. */
export function showCard(node, card) {
  node.dataset.card = card ?? "";
  node.dataset.suit = card?.[1] ?? "";
  node.setAttribute("aria-label", cardName(card));
  put(node.querySelector(".face"), card && face(card));
  return node;
}

export function cardElement(card, tag = "span") {
  const sides = h("span.sides", null, h("span.back"), h("span.face"));
  return showCard(h(`${tag}.card`, { role: tag === "span" && "img" }, sides), card);
}

export const cardRow = (cards) =>
  h(
    "span.cards",
    null,
    cards.map((card) => cardElement(card)),
  );
