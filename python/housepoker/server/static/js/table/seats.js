import { stack } from "../ui/chips.js";
import { h, redraw } from "../ui/dom.js";
import { money, sum, tone, words } from "../ui/format.js";

const STATUS = {
  betting: "Betting",
  ready: "Ready",
  out: "Sitting out",
  playing: "To act",
  leaving: "Leaving",
};

/** What a seat has staked and is doing, or what it has just won or lost. */
export function standing(view, round, paid, number) {
  const seat = view.seats.find((other) => other.seat === number);
  const hands = round?.hands.filter((hand) => hand.seat === number) ?? [];
  const coming = sum(seat?.stakes.map((stake) => stake.cents) ?? []);
  const staked =
    coming || (paid ? 0 : sum(hands.flatMap((hand) => Object.values(hand.stakes_cents))));
  const cash = (cents, sign) => money(cents, (hands[0] ?? seat).currency, { trim: true, sign });
  if (paid && hands.length && !coming) {
    const net = sum(hands.map((hand) => hand.net_cents));
    return { staked, mood: tone(net), text: net ? cash(net, true) : "Push" };
  }
  const deciding = hands.some((hand) => hand.in_play);
  const status =
    (!paid && !deciding && words(hands.at(-1)?.decision ?? "")) || STATUS[seat?.status];
  return { staked, text: [staked && cash(staked), status].filter(Boolean).join(" · ") };
}

/**
 * Where the seat `step` places on from the player's stands, of `count`: its side (-1 is the left,
 * 0 the middle) and how far out from the middle. Someone who watches sees seat 1 at the far right.
 */
export function placeOf(step, count, seated) {
  if (seated) return step < count / 2 ? [-1, step] : [1, count - 1 - step];
  const offset = (count - 1) / 2 - step;
  return [Math.sign(offset), Math.ceil(Math.abs(offset)) - 1];
}

/** Another player's place at the table, or an empty one. */
export class Seat {
  #plate = h(".plate");
  hands = h(".seat-hands");

  constructor(number) {
    this.number = number;
    this.node = h(
      ".seat",
      { role: "group", "aria-label": `Seat ${number}` },
      this.hands,
      this.#plate,
    );
  }

  /** While its player banks, they sit across the table and the dealer takes this place. */
  draw(view, round, paid) {
    const swapped = round?.banker === this.number;
    const name = swapped ? "Dealer" : view.seats.find(({ seat }) => seat === this.number)?.name;
    const { staked, mood, text } = swapped
      ? { text: "Against the banker" }
      : standing(view, round, paid, this.number);
    const next = !swapped && view.bank?.seat === this.number;
    const { timed, seats } = view.waiting;
    this.node.classList.toggle("vacant", !name);
    this.node.classList.toggle("awaited", timed && !swapped && seats.includes(this.number));
    redraw(this.#plate, [name, staked, text, next], () =>
      name
        ? [
            staked > 0 && stack(staked),
            h("span.who", null, h("bdi", { title: name }, name), h("small", { class: mood }, text)),
            next && h("span.puck", null, "Next bank"),
          ]
        : h("span.who", null, `Seat ${this.number}`),
    );
  }
}
