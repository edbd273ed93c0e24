import { randomHex } from "../net/api.js";
import { seedFor } from "../net/seeds.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";

// These only move chips about, so what is asked for behind one of them still makes sense.
const ARRANGING = ["bet", "add_chip", "undo", "clear_bets", "double", "rebet"];

/** Sends actions one at a time, each with the token of the view that the last one left. */
export class Sender {
  #queue = [];

  constructor(currentState, onChange, onRefusal) {
    Object.assign(this, { currentState, onChange, onRefusal });
  }

  get pending() {
    return this.#queue.length > 0;
  }

  /** Whether a deal or a decision is on its way, so that nothing more is taken. */
  get committed() {
    return this.#queue.some(({ type }) => !ARRANGING.includes(type));
  }

  async send(action) {
    if (this.committed || this.#queue.push(action) > 1) return;
    while (this.#queue.length) {
      this.onChange();
      const state = this.currentState();
      const between = state.view.round?.status !== "in_play";
      const answer = await socket.act({
        type: "act",
        table: state.id,
        id: randomHex(12),
        token: state.view.you?.token ?? "",
        action: this.#queue[0],
        ...(between && { client_seed: seedFor(session.player.id, state) }),
      });
      this.#queue.shift();
      if (answer.error) {
        this.#queue = [];
        this.onRefusal(answer.error);
      }
    }
    this.onChange();
  }
}
