// Every animation starts here, so that turbo mode and reduced motion switch them all off.

import { options } from "./options.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .2, 1)";

export const still = () => options.turbo || reduced.matches || document.hidden;

/** Returns the milliseconds until it ends. */
export function animate(node, frames, duration, delay = 0) {
  if (still()) return 0;
  node.animate(frames, { duration, delay, easing: EASE, fill: "backwards" });
  return delay + duration;
}

function offset(from, to) {
  const x = from.left + from.width / 2 - to.left - to.width / 2;
  return `${x}px ${from.top + from.height / 2 - to.top - to.height / 2}px`;
}

/** Brings a node to its place from a rectangle on the screen. */
export function flyIn(node, from, { duration = 380, delay = 0, start = {} } = {}) {
  if (still()) return 0;
  const translate = offset(from, node.getBoundingClientRect());
  const frames = [
    { translate, opacity: 0, ...start },
    { opacity: 1, offset: 0.12 },
    { translate: "0 0" },
  ];
  return animate(node, frames, duration, delay);
}

/** Sends a node off to a rectangle, and removes it. */
export function flyOut(node, to, delay = 0) {
  if (still()) return node.remove();
  const translate = offset(to, node.getBoundingClientRect());
  const frames = [
    { opacity: 1, offset: 0.75 },
    { translate, opacity: 0, scale: 0.7 },
  ];
  node.animate(frames, { duration: 520, delay, easing: "ease-in-out" }).onfinish = () =>
    node.remove();
}

/** The face appears while the card is edge on, so a card at rest needs no 3D layers. */
export function turnOver(card, delay) {
  const offset = [0, 0.5, 0.5, 1];
  const transform = [0, 90, -90, 0].map((angle) => `perspective(700px) rotateY(${angle}deg)`);
  animate(card.querySelector(".face"), { opacity: [0, 0, 1, 1], offset }, 380, delay);
  return animate(card.firstChild, { transform, offset }, 380, delay);
}

/** Runs `change`, and slides the nodes from where they were to where it left them. */
export function slide(nodes, change) {
  if (still()) return change();
  const shown = nodes.filter((node) => node.isConnected);
  const before = shown.map((node) => node.getBoundingClientRect());
  change();
  shown.forEach((node, index) => {
    const translate = offset(before[index], node.getBoundingClientRect());
    if (node.isConnected && translate !== "0px 0px")
      animate(node, [{ translate }, { translate: "0 0" }], 260);
  });
}

/** Counts the number that a node shows up or down to a new one. */
export function countTo(node, value, format) {
  const from = Number(node.dataset.cents ?? value);
  const began = performance.now();
  node.dataset.cents = value;
  const step = () => {
    if (Number(node.dataset.cents) !== value) return;
    const done = still() || from === value ? 1 : Math.min(1, (performance.now() - began) / 450);
    node.textContent = format(Math.round(from + (value - from) * done));
    if (done < 1) requestAnimationFrame(step);
  };
  step();
}
