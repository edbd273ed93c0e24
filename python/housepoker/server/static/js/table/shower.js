import { chip } from "../ui/chips.js";
import { h, range } from "../ui/dom.js";
import { still } from "../ui/motion.js";

const CHIPS = [100, 500, 2_500, 10_000, 100_000];
const COUNT = 28;

/** Throws chips up over the cloth. Play goes on beneath them. */
export function shower(stage) {
  if (still()) return;
  const { width, height } = stage.getBoundingClientRect();
  for (const index of range(COUNT)) {
    const node = h("span.thrown", null, chip(CHIPS[index % CHIPS.length]));
    const x = (Math.random() - 0.5) * width * 0.9;
    const y = -(0.15 + Math.random() * 0.35) * height;
    const frames = [
      { translate: "0 0", scale: 0.3, opacity: 1, easing: "ease-out" },
      { translate: `${x * 0.6}px ${y}px`, scale: 1, opacity: 1, offset: 0.4, easing: "ease-in" },
      { translate: `${x}px ${height * 0.35}px`, rotate: `${x}deg`, opacity: 0 },
    ];
    stage.append(node);
    node.animate(frames, { duration: 1500, delay: index * 22 }).onfinish = () => node.remove();
  }
}
