import { h } from "./dom.js";
import { sentence } from "./format.js";

export const field = (label, name, attributes) =>
  h("label.field", null, h("span", null, label), h("input", { name, ...attributes }));

/** `choices` are pairs of a value and its text. */
export function select(label, name, choices, attributes) {
  const entries = choices.map(([value, text]) => h("option", { value }, text));
  return h(
    "label.field",
    null,
    h("span", null, label),
    h("select", { name, ...attributes }, entries),
  );
}

/** A form that is sent once at a time, and shows a refusal in place. */
export function form(verb, send, ...fields) {
  const refusal = h("p.refused", { role: "alert" });
  let sending = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    refusal.textContent = "";
    try {
      await send(new FormData(event.target));
    } catch (error) {
      refusal.textContent = sentence(error.message);
    }
    sending = false;
  }
  return h("form.form", { onsubmit }, fields, h("button.button.gold", null, verb), refusal);
}

/** A click handler for which a double click is one click. */
export const once = (handler) => (event) => event.detail < 2 && handler(event);
