import { api, get, post } from "../net/api.js";
import { session } from "../net/session.js";
import { gameTitles } from "../net/titles.js";
import { complain, openDialog } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { capital, money, percent, when } from "../ui/format.js";
import { field, form, select } from "../ui/forms.js";
import { dataTable } from "../ui/tables.js";
import { frame } from "./frame.js";
import { paged } from "./paged.js";

const button = (text, onclick) => h("button.button", { onclick }, text);
const listing = (headings, rows, none) =>
  rows.length ? dataTable("", headings, rows) : h("p.quiet", null, none);

/** Asks for the details of an action, and does it. */
function ask(title, note, verb, send, ...fields) {
  const dialog = openDialog(
    title,
    h("p.quiet", null, note),
    form(
      verb,
      async (data) => {
        await send(data);
        dialog.close();
      },
      fields,
    ),
  );
}

async function returns() {
  const share = (figures, key) => (figures?.[key] == null ? "–" : percent(figures[key], 2));
  const house = (net, staked, currency) => [
    money(-net, currency, { sign: true }),
    h("small", null, `on ${money(staked, currency)}`),
  ];
  const row = (game) => [
    [game.title, h("small", null, `${game.currency} · rules ${game.fingerprint.slice(0, 8)}`)],
    game.hands.toLocaleString("en-US"),
    house(game.net_cents, game.staked_cents, game.currency),
    [
      share(game.actual, "house_edge"),
      game.standard_error != null && h("small", null, `± ${percent(game.standard_error, 2)}`),
    ],
    [
      share(game.theoretical, "house_edge"),
      game.theoretical && h("small", null, game.theoretical.strategy.replace("-", " ")),
    ],
    share(game.actual, "return_to_player"),
    share(game.theoretical, "return_to_player"),
    house(game.side_net_cents, game.side_staked_cents, game.currency),
  ];
  const headings = [
    "Game",
    ">Hands",
    ">House, main bet",
    ">Actual edge",
    ">In theory",
    ">Actual return",
    ">In theory",
    ">House, side bets",
  ];
  const games = (await get("/operator/returns")).returns;
  const notes = games
    .filter(({ theoretical }) => theoretical?.notes?.length)
    .map(({ title, theoretical }) => `${title}: ${theoretical.notes.join(" ")}`);
  return [
    listing(headings, games.map(row), "No hand has been played yet."),
    [...new Set(notes)].map((note) => h("small.quiet", null, note)),
  ];
}

async function tables(refresh) {
  const title = await gameTitles();
  function voidRound({ id, round, players }) {
    const send = (data) =>
      post(`/operator/tables/${id}/void`, {
        round,
        offenders: data.getAll("offender").map(Number),
        reason: data.get("reason"),
      }).then(refresh);
    const offender = ({ seat, name }) =>
      h(
        "label.check",
        null,
        h("input", { type: "checkbox", name: "offender", value: seat }),
        h("bdi", null, name),
        ` (seat ${seat}) forfeits`,
      );
    ask(
      `Void round ${round}`,
      "Offenders forfeit their stakes. The others get theirs back, without winnings.",
      "Void the round",
      send,
      players.map(offender),
      field("Reason", "reason", { required: true, maxlength: 200 }),
    );
  }
  const row = (table) => [
    [
      h("a", { href: `#/table/${table.id}` }, `Table ${table.id}`),
      h("small", null, title(table.game)),
    ],
    table.players.map(({ name }, index) => [index > 0 && ", ", h("bdi", null, name)]),
    `${table.round}, ${table.in_play ? "in play" : "betting"}`,
    table.in_play ? button("Void…", () => voidRound(table)) : "–",
  ];
  return listing(
    ["Table", "Players", "Round", ">Action"],
    (await get("/operator/tables")).tables.map(row),
    "Nobody is seated.",
  );
}

async function jackpots(refresh) {
  const title = await gameTitles();
  const all = (await get("/operator/jackpots")).jackpots;
  const heirs = (name) =>
    all
      .filter((other) => other.status === "open" && other.name !== name)
      .map((other) => [other.name, title(other.name)]);
  function discontinue(name) {
    const send = (data) =>
      post(
        `/operator/jackpots/${encodeURIComponent(name)}/discontinue`,
        Object.fromEntries(data),
      ).then(refresh);
    ask(
      `Discontinue ${name}`,
      "No new side bet is taken. Once open rounds have settled, the meter moves. This cannot be undone.",
      "Discontinue",
      send,
      select("Move the meter to", "successor", heirs(name)),
      field("Notice to players", "notice", { required: true, maxlength: 200 }),
    );
  }
  const row = ({ name, cents, reserve_cents: kept, currency, status, successor }) => [
    title(name),
    [money(cents, currency), kept !== null && h("small", null, `reserve ${money(kept, currency)}`)],
    [capital(status), successor && h("small", null, `to ${title(successor)}`)],
    status === "open" && heirs(name).length ? button("Discontinue…", () => discontinue(name)) : "–",
  ];
  return listing(
    ["Jackpot", ">Meter", "Status", ">Action"],
    all.map(row),
    "No game has a jackpot.",
  );
}

async function rates(refresh) {
  const [{ rates: all }, { currencies }] = await Promise.all([
    get("/operator/rates"),
    get("/games"),
  ]);
  const codes = (first) =>
    [...new Set([first, ...currencies].filter(Boolean))].map((code) => [code, code]);
  const send = (data) =>
    api("PUT", `/operator/rates/${data.get("base")}/${data.get("quote")}`, {
      rate: data.get("rate").trim(),
    }).then(refresh);
  return [
    listing(
      ["Meter's currency", ">Buys"],
      all.map(({ base, quote, rate }) => [`1 ${base}`, `${rate} ${quote}`]),
      "No rate is set.",
    ),
    form(
      "Set rate",
      send,
      select("From", "base", codes(all[0]?.base)),
      select("To", "quote", codes(all[0]?.quote)),
      field("Rate", "rate", { required: true, inputmode: "decimal" }),
    ),
  ];
}

async function reports(refresh) {
  const entry = ({ id, at_ms: time, table, round, reporter, accused, reason, resolved, chat }) =>
    h(
      "article.report",
      null,
      h("small.quiet", null, `${when(time)} · Table ${table}`, round > 0 && ` · round ${round}`),
      h(
        "p",
        null,
        h("bdi.speaker", null, reporter),
        accused && [" about ", h("bdi.speaker", null, accused)],
        ": ",
        h("bdi", null, reason),
      ),
      chat.length > 0 &&
        h(
          "details",
          null,
          h("summary", null, "The table's chat"),
          chat.map(({ name, text }) =>
            h("p", null, h("bdi.speaker", null, name), " ", h("bdi", null, text)),
          ),
        ),
      resolved
        ? h("span.status", null, "Resolved")
        : button("Resolve", () => post(`/operator/reports/${id}/resolve`).then(refresh, complain)),
    );
  return (
    (await paged("/operator/reports", "reports", (all) => h(".column", null, all.map(entry)))) ??
    h("p.quiet", null, "No reports.")
  );
}

const PANELS = [
  ["Actual against theoretical return", returns, ".whole"],
  ["Tables in use", tables],
  ["Jackpots", jackpots],
  ["Reports", reports],
  ["Exchange rates", rates],
];

export default async function operator(signal) {
  if (session.player?.role !== "operator")
    throw new Error("sign in as an operator to see this page");
  const refreshers = [];
  const panels = PANELS.map(([title, draw, kind = ""]) => {
    const body = h(".column", null, h("p.quiet", null, "Loading…"));
    const refresh = () =>
      draw(refresh).then(
        (content) => put(body, content),
        (error) => put(body, h("p.refused", null, error.message)),
      );
    refreshers.push(refresh);
    return h(`section.panel${kind}`, { "aria-label": title }, h("h2", null, title), body);
  });
  const refreshAll = () => refreshers.forEach((refresh) => refresh());
  refreshAll();
  const heading = {
    title: "Operator",
    note: "Edges and returns are those of the main bet. Side bets have a column of their own.",
    tools: button("Refresh", refreshAll),
  };
  return frame(signal, heading, h(".operator", null, panels));
}
