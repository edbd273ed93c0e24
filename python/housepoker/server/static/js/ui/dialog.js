import { h } from "./dom.js";
import { sentence } from "./format.js";
import { iconButton } from "./icons.js";

export const TOAST_MS = 6000;
const SPOKEN_LINES = 12;

export function closeDialog() {
  document.querySelector("dialog")?.close();
}

/** Shows a modal dialog, in place of any other. */
export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (event) => event.target === dialog && dialog.close(),
    },
    h(
      "header",
      null,
      h("h2", null, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h(".content", { tabindex: 0 }, content),
  );
  document.body.prepend(dialog);
  dialog.showModal();
  return dialog;
}

export function confirmed(title, question, verb) {
  return new Promise((resolve) => {
    const answer = (text, kind, value) =>
      h(`button.button${kind}`, { autofocus: !!value, onclick: () => dialog.close(value) }, text);
    const buttons = h(".row.end", null, answer("Cancel", "", ""), answer(verb, ".gold", "yes"));
    const dialog = openDialog(title, h("p", null, question), buttons);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export function toast(text, kind = "refusal") {
  const note = h(`p.toast.${kind}`, null, sentence(text));
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

export const clearToast = () => document.getElementById("toasts").replaceChildren();
export const complain = (error) => toast(error.message);

/** Tells screen readers. */
export function speak(text) {
  const log = document.getElementById("spoken");
  log.append(h("p", null, text));
  if (log.children.length > SPOKEN_LINES) log.firstChild.remove();
}
