// The keys, buttons and menus of a drill.

import { h, put } from "../ui/dom.js";
import { once, select } from "../ui/forms.js";
import { options } from "../ui/options.js";

/** Calls `press` with each key that a drill may use; it says whether it did. */
export function drillKeys(press, signal) {
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("select, input[type=text]") || document.querySelector("dialog[open]"))
      return;
    const key = event.key?.length === 1 ? event.key.toUpperCase() : event.key;
    if ((key?.length > 1 || options.letterKeys) && press(key)) event.preventDefault();
  }
  addEventListener("keydown", onKey, { signal });
}

export const keyedButton = (label, keys, onclick, kind = "") =>
  h(
    `button.button${kind}`,
    { onclick: once(onclick), "aria-keyshortcuts": keys.join(" ") || null },
    h("span", null, label),
    keys.length > 0 && h("kbd", { "aria-hidden": "true" }, keys.join(" · ")),
  );

/** Replaces the buttons. Focus goes to `next`, or waits before them; a menu in use keeps it. */
export function offerButtons(row, buttons, next = null) {
  const active = document.activeElement;
  const had = row.contains(active);
  put(row, buttons);
  if (next && !active.matches("select")) next.focus({ preventScroll: true });
  else if (had) row.closest(".baize").focus({ preventScroll: true });
}

/** A menu that gives the keys back to the drill when a pointer has made the choice. */
export function menu(label, name, choices, value, onChange) {
  let pointed = false;
  const node = select(label, name, choices, {
    onpointerdown: () => (pointed = true),
    onkeydown: () => (pointed = false),
    onchange: ({ target }) => {
      if (pointed) target.blur();
      onChange(target.value);
    },
  });
  node.lastChild.value = value;
  return node;
}
