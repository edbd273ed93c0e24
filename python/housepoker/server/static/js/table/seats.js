import { stack } from "../ui/chips.js";
import { h, redraw } from "../ui/dom.js";
import { money, sum, tone } from "../ui/format.js";
import { Hand } from "./hand.js";

const STATUS = {
  betting: "Betting",
  ready: "Ready",
  out: "Sitting out",
  playing: "Thinking",
  leaving: "Leaving",
};
const DECISIONS = { fold: "Folded", raise: "Raised", set: "Set" };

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

  newHand(hand) {
    return new Hand(`${hand.player_name}'s hand`, "other");
  }

  draw(view, round, paid) {
    const seat = view.seats.find((other) => other.seat === this.number);
    const hands = round?.hands.filter((hand) => hand.seat === this.number) ?? [];
    const coming = sum(seat?.stakes.map((stake) => stake.cents) ?? []);
    const staked =
      coming || (paid ? 0 : sum(hands.flatMap((hand) => Object.values(hand.stakes_cents))));
    const net = paid && hands.length && !coming ? sum(hands.map((hand) => hand.net_cents)) : null;
    const banks = round && !paid ? round.banker === this.number : view.bank?.seat === this.number;
    const status = (!paid && DECISIONS[hands.at(-1)?.decision]) || STATUS[seat?.status];
    this.node.classList.toggle("vacant", !seat);
    this.node.classList.toggle(
      "awaited",
      view.waiting.timed && view.waiting.seats.includes(this.number),
    );
    redraw(this.#plate, [seat, staked, net, banks, status], () => {
      if (!seat) return h("span.who", null, `Seat ${this.number}`);
      const cash = (cents, sign) => money(cents, seat.currency, { trim: true, sign });
      const state =
        net === null
          ? h("small", null, [staked && cash(staked), status].filter(Boolean).join(" · "))
          : h(`small.${tone(net)}`, null, net ? cash(net, true) : "Push");
      return [
        staked > 0 && stack(staked),
        h("span.who", null, h("bdi", { title: seat.name }, seat.name), state),
        banks && h("span.puck", null, "Bank"),
      ];
    });
  }
}
