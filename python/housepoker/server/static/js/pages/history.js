import { session } from "../net/session.js";
import { ownHands } from "../table/showdown.js";
import { reviewPage } from "../trainer/score.js";
import { cardRow, sorted } from "../ui/cards.js";
import { complain } from "../ui/dialog.js";
import { h, kept } from "../ui/dom.js";
import { money, tone, when } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { options } from "../ui/options.js";
import { emptyPanel, frame } from "./frame.js";
import { download, paged } from "./paged.js";

const handRows = ({ held }) =>
  held.groups.map(({ cards }) => cardRow(cards.every(Boolean) ? sorted(cards) : cards));

function entry(
  { table, number, title, at_ms: time, currency, staked_cents: staked, net_cents: net, round },
  markOf,
) {
  const [first, ...rest] = round.announcements.slice(0, -1);
  return h(
    "li",
    null,
    h(
      "a",
      { href: `#/history/${table}/${number}` },
      h(
        "span",
        null,
        title,
        markOf({ table, number }),
        h("small", null, `${when(time)} · round ${number}`),
      ),
      h("span.held", null, ownHands(round).map(handRows)),
      h("span.story", null, first, h("small", null, rest.join(" "))),
      h(
        `span.net.figure.${tone(net)}`,
        null,
        money(net, currency, { sign: true }),
        h("small", null, `on ${money(staked, currency)}`),
      ),
      icon("next"),
    ),
  );
}

export default async function history(signal) {
  const marks = new Map();
  const markOf = ({ table, number }) => kept(marks, `${table}/${number}`, () => h("b.misplayed"));
  const mark = ({ rounds }) =>
    rounds.forEach((round) => round.mistakes && (markOf(round).textContent = "Misplayed"));
  // The marks follow the list, since the coach may have to solve a game for them.
  const review = (query) => options.coach && reviewPage(query, signal, mark).catch(complain);
  const draw = (rounds) =>
    h(
      "ol.rounds",
      null,
      rounds.map((round) => entry(round, markOf)),
    );
  const list = session.player && (await paged("/me/rounds", "rounds", draw, review));
  const heading = {
    title: "Game history",
    note: "Open a round to replay it card by card, and to check that its deal was fair.",
    tools: list && download("/me/rounds.csv", "Download CSV"),
  };
  return frame(
    signal,
    heading,
    list ? h(".panel", null, list) : emptyPanel("You have played no rounds yet."),
  );
}
