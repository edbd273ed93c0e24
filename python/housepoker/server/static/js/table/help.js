import { get } from "../net/api.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ruleSections } from "../ui/tables.js";
import { keyed } from "./commands.js";

/** The rules in force at this table, as the server words them, and its keys. */
export async function openHelp({ id, view }) {
  const { title, sections } = await get(`/tables/${id}/rules`);
  const digits = { label: "Choose a chip, or a card", keys: ["1–7"] };
  const row = ({ label, keys }) =>
    h(
      "div",
      null,
      h("dt", null, label),
      h(
        "dd",
        null,
        keys.map((key) => h("kbd", null, key.replace("Escape", "Esc"))),
      ),
    );
  const keys = h(
    "section.prose",
    null,
    h("h3", null, "Keys"),
    h("dl.keys", null, [...keyed(view), digits].map(row)),
  );
  openDialog(`How to play ${title}`, ruleSections(sections), keys).classList.add("wide");
}
