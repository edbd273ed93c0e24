import { speak } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const WARNING_SECONDS = 10;

/** Counts down to the server's deadline by the page's own clock, which need not agree with it. */
export class Timer {
  node = h(".timer", { role: "timer", hidden: true });
  #ends = null;
  #length = 1;
  #mine = false;

  constructor(signal) {
    const ticking = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  set({ deadline_ms: deadline, now_ms: now, turn_ms: length, view }) {
    this.#ends = deadline === null ? null : performance.now() + deadline - now;
    this.#length = length;
    this.#mine = view.waiting.seats.includes(view.you?.seat);
    this.#tick();
  }

  #tick() {
    this.node.hidden = this.#ends === null;
    if (this.#ends === null) return;
    const left = Math.max(0, this.#ends - performance.now());
    const seconds = Math.ceil(left / 1000);
    const urgent = this.#mine && seconds <= WARNING_SECONDS;
    if (urgent && !this.node.classList.contains("urgent")) speak(`${seconds} seconds left.`);
    this.node.classList.toggle("urgent", urgent);
    this.node.textContent = seconds > 99 ? `${Math.ceil(seconds / 60)}m` : seconds;
    this.node.ariaLabel = `${seconds} seconds left`;
    this.node.style.setProperty("--left", left / this.#length);
  }
}
