import { get, post } from "./api.js";
import { socket } from "./socket.js";

class Session extends EventTarget {
  player = null;
  /** The pages that the hosted games' families add. */
  pages = [];
  #joining = null;

  adopt(player) {
    if (player?.id !== this.player?.id) socket.restart(Boolean(player));
    this.player = player;
    this.dispatchEvent(new Event("change"));
  }

  async refresh() {
    const { player, pages } = await get("/session");
    this.pages = pages;
    this.adopt(player);
  }

  /** Whoever is not signed in becomes a guest. */
  async ensure() {
    if (this.player) return;
    this.#joining ??= post("/guests").finally(() => (this.#joining = null));
    this.adopt((await this.#joining).player);
  }
}

export const session = new Session();

socket.on("balance", ({ balance_cents }) => session.adopt({ ...session.player, balance_cents }));
socket.on("signed_out", () => {
  session.adopt(null);
  if (location.hash.length > 2) location.hash = "#/";
});
