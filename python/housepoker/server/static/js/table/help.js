import { get } from "../net/api.js";
import { cardRow } from "../ui/cards.js";
import { openDialog } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { dataTable, ruleSections } from "../ui/tables.js";
import { keyed } from "./commands.js";

const CHAT_RULE =
  "Chat is open between hands, and closed during one. Do not talk about the cards that you hold, " +
  "here or anywhere else. If you do, the operator may void the round: you forfeit your stakes, " +
  "and the others get theirs back without winnings. Report, beside the chat, tells the operator.";

const section = (title, ...content) => h("section.prose", null, h("h3", null, title), content);

function rankings(hands) {
  const row = ({ name, cards, note }) =>
    h("li", null, cardRow(cards), h("span", null, name, h("small", null, note)));
  return (
    hands.length > 0 && section("The hands, highest first", h("ol.rankings", null, hands.map(row)))
  );
}

/** The first player to ask waits for the count, so the rest of Help does not wait for it. */
function returns(table) {
  const body = h("div", null, h("p.quiet", null, "Counting every deal…"));
  const node = section(
    "Return to player",
    h("p", null, "How much of what is staked comes back, on average."),
    body,
  );
  const row = ({ label, return_to_player: share, assumes }) => [label, percent(share, 2), assumes];
  get(`/tables/${table}/returns`).then(
    ({ wagers }) =>
      wagers.length
        ? put(body, dataTable("", ["Wager", ">Returns", "Assuming"], wagers.map(row)))
        : node.remove(),
    (error) => put(body, h("p.refused", null, error.message)),
  );
  return node;
}

function keys(state) {
  const digits = { label: "Choose a chip, a card or a size of bet", keys: ["1–9"] };
  const key = (name) => h("kbd", null, name.replace("Escape", "Esc"));
  const row = ({ label, keys: names, help }) =>
    h("div", { title: help }, h("dt", null, label), h("dd", null, names.map(key)));
  return section("Keys", h("dl.keys", null, [...keyed(state), digits].map(row)));
}

/** The rules in force at this table, as the server words them, and its keys. */
export async function openHelp(state) {
  const rules = await get(`/tables/${state.id}/rules`);
  openDialog(
    `How to play ${rules.title}`,
    ruleSections(rules.sections),
    rankings(rules.rankings),
    returns(state.id),
    state.view.seat_count > 1 && section("Chat", h("p", null, CHAT_RULE)),
    keys(state),
  ).classList.add("wide");
}
