import { get, post } from "../net/api.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";
import { cardRow } from "../ui/cards.js";
import { complain } from "../ui/dialog.js";
import { arrange, h, kept, range, redraw } from "../ui/dom.js";
import { capital, limits } from "../ui/format.js";
import { once } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { frame } from "./frame.js";
import { followLobby, initial, sit } from "./seating.js";

function picture(game, table) {
  const seat = (index) => {
    const name = table.players.find((player) => player.seat === index + 1)?.name ?? "";
    return initial(name, {
      "--angle": `${((table.seat_count - 1) / 2 - index) * Math.min(32, 150 / (table.seat_count - 1))}deg`,
    });
  };
  return h(
    ".mini-table",
    { "data-cloth": game.layout.cloth, "aria-hidden": "true" },
    table.in_play && cardRow(Array(game.layout.hand_cards).fill(null)),
    range(table.seat_count).map(seat),
  );
}

function buttons(table, ask) {
  const button = (text, action, kind = "") =>
    h(`button.button${kind}`, { onclick: once(action) }, text);
  const closed = (text) => h("button.button", { disabled: true }, text);
  const path = `/tables/${table.id}`;
  const watch = h("a.button", { href: `#/table/${table.id}` }, "Watch");
  const take = button("Sit down", () => sit(path, {}), ".gold");
  if (table.your_seat) return h("a.button.gold", { href: `#/table/${table.id}` }, "Return");
  if (table.status === "free")
    return [take, table.seat_count > 1 && button("Reserve", () => sit(path, { reserve: true }))];
  if (table.status !== "reserved") return [table.status === "taken" && take, watch];
  const answers = {
    admitted: take,
    asked: closed("Waiting for an answer…"),
    refused: closed("Your request was refused"),
  };
  return answers[table.admission] ?? button("Ask to join", () => ask(table.id));
}

function tableCard(game, table, ask) {
  const names = table.players.map(({ name }, index) => [index > 0 && ", ", h("bdi", null, name)]);
  return [
    h(
      "header",
      null,
      h("h2", null, `Table ${table.id}`),
      h(
        `span.status.${table.status}`,
        null,
        table.status === "reserved" && icon("lock"),
        capital(table.status),
      ),
    ),
    picture(game, table),
    h(
      "p",
      null,
      names.length ? names : "Nobody sits here yet.",
      table.opener && [". Reserved by ", h("bdi", null, table.opener), "."],
    ),
    h(".row", null, buttons(table, ask)),
  ];
}

export default async function roomPage(signal, name, tier, number) {
  const path = encodeURIComponent(name);
  const load = () => get(`/games/${path}/rooms/${number}?tier=${tier}`);
  const [{ games }, first] = await Promise.all([get("/games"), load()]);
  const game = games.find((offered) => offered.name === name);
  const link = (toTier, toRoom, text, current) =>
    h(
      "a",
      { href: `#/rooms/${path}/${toTier}/${toRoom}`, "aria-current": current && "true" },
      text,
    );
  const cards = new Map();
  const grid = h(".room");
  const rooms = h(".row");
  const refresh = async () => draw(await load());

  async function ask(table) {
    try {
      await session.ensure();
      await post(`/tables/${table}/admissions`);
      await refresh();
    } catch (error) {
      complain(error);
    }
  }

  function draw(room) {
    arrange(
      grid,
      room.tables.map((table) => {
        const card = kept(cards, table.id, () =>
          h("article.panel.room-table", { "aria-label": `Table ${table.id}` }),
        );
        redraw(card, table, () => tableCard(game, table, ask));
        return card;
      }),
    );
    const free = room.next_free_room;
    const crowded =
      free && free !== room.room && room.tables.every(({ status }) => status !== "free");
    redraw(rooms, [room.rooms, crowded && free], () => [
      h(
        ".segments",
        null,
        room.room > 1 && link(tier, room.room - 1, "Previous"),
        link(tier, room.room, `Room ${room.room} of ${room.rooms}`, true),
        room.room < room.rooms && link(tier, room.room + 1, "Next"),
      ),
      crowded &&
        h(
          "a.button.gold",
          { href: `#/rooms/${path}/${tier}/${free}` },
          "Next room with a free table",
        ),
    ]);
  }
  draw(first);
  followLobby(refresh, signal);
  socket.on("admission", () => refresh().catch(complain), signal);

  const tiers = game.tiers.map((offered) =>
    link(offered.tier, 1, limits(offered), offered.tier === Number(tier)),
  );
  const tools = h(
    ".row",
    null,
    h(".segments", { role: "group", "aria-label": "Limits" }, tiers),
    rooms,
  );
  return frame(signal, { title: game.title, note: game.description, tools }, grid);
}
