import { chip } from "../ui/chips.js";
import { arrange, h, kept, redraw } from "../ui/dom.js";
import { amount, money } from "../ui/format.js";
import { once } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { choiceOf, choiceWith, control, handInPlay, onShow } from "./commands.js";

/** The chip tray and the buttons. */
export class Dock {
  #chips = h(".chips", { role: "radiogroup", "aria-label": "Chip to bet" });
  #tools = h(".tools");
  #buttons = new Map();
  #values = [];
  tray = h("section.tray", { "aria-label": "Chip tray" }, this.#chips, this.#tools);
  actions = h("section.actions", { "aria-label": "Actions" });
  chosen = 0;

  constructor(run) {
    this.run = run;
  }

  choose(index) {
    if (index >= this.#values.length) return;
    this.chosen = this.#values[index];
    this.#chips.querySelectorAll("input")[index].checked = true;
  }

  /** `ready` says of a command whether it can be done now; `advised` is the action to light up. */
  draw(view, { ready, advised, coached, picked }) {
    const { chips_cents: values, minimum_cents: least } = view.wagers[0];
    this.#values = values;
    const radio = (cents, index) =>
      h(
        "label",
        null,
        h("input", {
          type: "radio",
          name: "chip",
          "aria-label": amount(cents),
          onchange: () => this.choose(index),
        }),
        chip(cents),
      );
    if (redraw(this.#chips, values, () => values.map(radio))) {
      this.choose(
        Math.max(
          0,
          values.findLastIndex((cents) => cents <= least),
        ),
      );
    }
    this.tray.classList.toggle("resting", !view.you || view.round?.status === "in_play");

    const hadFocus = this.actions.contains(document.activeElement);
    const button = (command) => this.#button(view, command, ready(command), { advised, picked });
    arrange(this.#tools, ["undo", "clear_bets"].map(control).map(button));
    arrange(this.actions, onShow(view, coached).map(button));
    // Focus must not fall off the page, nor land on a button that a second Enter would press.
    if (hadFocus && !this.actions.contains(document.activeElement)) {
      this.actions.tabIndex = -1;
      this.actions.focus();
    }
  }

  #button(view, command, ready, { advised, picked }) {
    const { type, label, keys, main, repeats, choice, icon: picture } = command;
    const run = () => this.run(type, choice?.action);
    const node = kept(this.#buttons, JSON.stringify([type, label, keys, choice?.action]), () =>
      h(`button.${picture ? "round" : "button"}${main ? ".gold" : ""}`, {
        "data-command": type,
        "aria-label": picture && label,
        "aria-keyshortcuts": keys.join(" ") || null,
        title: keys.length ? `${label} (${keys.join(" or ")})` : null,
        onclick: repeats ? run : once(run),
      }),
    );
    const offered = type === "accept_bank" && view.bank.open ? view.bank.cover_cents : null;
    // Where the price goes by the number of cards, no other number's will do.
    const usual = command.pick_least && picked.length ? null : choiceOf(view, type);
    const priced = choice ?? choiceWith(view, type, picked) ?? usual;
    const cost = offered ?? (handInPlay(view) && Math.abs(priced?.cost_cents));
    const price = cost
      ? `${offered ? "cover " : ""}${money(cost, view.you.currency, { trim: true })}`
      : "";
    redraw(node, price, () =>
      picture
        ? icon(picture)
        : [
            h("span", null, label, price && h("small", null, ` ${price}`)),
            keys.length > 0 && h("kbd", { "aria-hidden": "true" }, keys.join(" · ")),
          ],
    );
    // Still clickable, so that the table can say why not.
    node.ariaDisabled = String(!ready);
    const same = ([key, value]) => key === "box" || advised[key] === value;
    const best = advised?.type === type && Object.entries(choice?.action ?? {}).every(same);
    node.classList.toggle("advised", best);
    return node;
  }
}
