import { session } from "../net/session.js";
import { gameTitles } from "../net/titles.js";
import { h } from "../ui/dom.js";
import { money, tone, when, words } from "../ui/format.js";
import { dataTable } from "../ui/tables.js";
import { emptyPanel, frame } from "./frame.js";
import { download, paged } from "./paged.js";

function row(entry, title) {
  const { at_ms: time, balance_cents: balance, cents, currency } = entry;
  const { reason, wager, game, round, rate } = entry;
  const where = [game && title(game), round && `round ${round}`, rate && `at the rate ${rate}`]
    .filter(Boolean)
    .join(" · ");
  return [
    when(time),
    [words(reason), wager && ` (${wager})`, h("small", null, where)],
    h(`span.${tone(cents)}`, null, money(cents, currency, { sign: true })),
    money(balance, currency),
  ];
}

export default async function cash(signal) {
  const title = await gameTitles();
  const rows = (entries) => entries.map((entry) => row(entry, title));
  const draw = (entries) => dataTable("", ["When", "What", ">Amount", ">Balance"], rows(entries));
  const list = session.player && (await paged("/me/cash", "entries", draw));
  const heading = {
    title: "Cash history",
    note: "Every change of your balance.",
    tools: list && download("/me/cash.csv", "Download CSV"),
  };
  return frame(
    signal,
    heading,
    list ? h(".panel.ledger", null, list) : emptyPanel("You have no balance yet."),
  );
}
