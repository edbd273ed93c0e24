// The one WebSocket. It reconnects by itself, watches the same table, and repeats what was unanswered.

import { get } from "./api.js";

const SIGNED_OUT = 4401;
const PING_MS = 10_000;
const LONGEST_PAUSE_MS = 4000;

class Socket {
  #listeners = new EventTarget();
  #unanswered = new Map();
  #wire = null;
  #wanted = false;
  #ready = false;
  #heard = true;
  #failures = 0;
  #retry = 0;
  #table = null;

  constructor() {
    setInterval(() => this.#checkPulse(), PING_MS);
    addEventListener("offline", () => this.#wire && this.#lost());
    addEventListener("online", () => this.#wanted && !this.#wire && this.#connect());
  }

  on(type, listener, signal) {
    this.#listeners.addEventListener(type, (event) => listener(event.detail), { signal });
  }

  /** Starts afresh for another player, or stops. */
  restart(wanted) {
    this.#drop();
    this.#unanswered.clear();
    this.#wanted = wanted;
    this.#say("");
    if (wanted) this.#connect();
  }

  watch(table) {
    this.#table = table;
    this.#send({ type: "watch", table });
  }

  /** Resolves with the `done` or `error` that answers it, however many connections that takes. */
  act(message) {
    return new Promise((resolve) => {
      this.#unanswered.set(message.id, { message, resolve });
      this.#send(message);
    });
  }

  #send(message) {
    if (this.#ready) this.#wire.send(JSON.stringify(message));
  }

  #emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #say(text) {
    document.getElementById("connection").textContent = text;
  }

  #connect() {
    this.#drop();
    this.#heard = true;
    this.#wire = new WebSocket(`${location.origin.replace("http", "ws")}/api/ws`);
    this.#wire.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#wire.onclose = (event) => this.#lost(event.code);
  }

  #receive(message) {
    this.#heard = true;
    if (message.type === "hello") {
      this.#ready = true;
      this.#failures = 0;
      this.#say("");
      this.watch(this.#table);
      for (const waiting of this.#unanswered.values()) this.#send(waiting.message);
    }
    this.#emit(message.type, message);
    this.#unanswered.get(message.id)?.resolve(message);
    this.#unanswered.delete(message.id);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#wire) {
      const wire = this.#wire;
      wire.onmessage = wire.onclose = null;
      // Closing a socket that is still connecting is reported as an error.
      if (wire.readyState === WebSocket.CONNECTING) wire.onopen = () => wire.close();
      else wire.close();
    }
    this.#wire = null;
    this.#ready = false;
  }

  #lost(code) {
    this.#drop();
    this.#say(`Reconnecting…${this.#table === null ? "" : " Your cards and stakes are safe."}`);
    const pause = code === SIGNED_OUT ? 0 : Math.min(LONGEST_PAUSE_MS, 300 * 2 ** this.#failures);
    this.#retry = setTimeout(() => this.#resume(), pause + 300 * Math.random());
    this.#failures++;
  }

  // A browser hides why a handshake failed, so ask whether the session still stands.
  async #resume() {
    const answer = await get("/session").catch(() => null);
    if (!this.#wanted || this.#wire) return;
    if (!answer) this.#lost();
    else if (answer.player) this.#connect();
    else this.#emit("signed_out");
  }

  #checkPulse() {
    if (!this.#wire) return;
    if (!this.#heard) return this.#lost();
    this.#heard = false;
    this.#send({ type: "ping" });
  }
}

export const socket = new Socket();
