import { get } from "../net/api.js";
import { session } from "../net/session.js";
import { cardRow } from "../ui/cards.js";
import { stack } from "../ui/chips.js";
import { h, redraw } from "../ui/dom.js";
import { limits, money } from "../ui/format.js";
import { once } from "../ui/forms.js";
import { frame } from "./frame.js";
import { followLobby, initial, sit } from "./seating.js";

const ALL = "All";
/** The kind of game on show. It lasts while the player goes to a table and back. */
let filter = ALL;

function art(game, index, meter) {
  const pieces = game.showpieces;
  const cards =
    pieces[index % pieces.length]?.split(" ") ?? Array(game.layout.hand_cards).fill(null);
  const fan = cardRow(cards);
  fan.ariaHidden = "true";
  fan.style.setProperty("--count", cards.length);
  [...fan.children].forEach((card, place) =>
    card.style.setProperty("--fan", cards.length > 1 ? (4 * place) / (cards.length - 1) - 2 : 0),
  );
  return h(
    ".game-art",
    { "data-cloth": game.layout.cloth },
    fan,
    stack(8_500),
    stack(32_500),
    meter,
  );
}

/** Returns its node, and a function that brings its figures up to date. */
function gameCard(game, index) {
  const path = encodeURIComponent(game.name);
  const meter = h("p.meter");
  const playing = h("small");
  const tables = h("a.button", { "aria-label": `Tables of ${game.title}` }, "Tables");
  let chosen;
  function choose(tier) {
    chosen = tier;
    tables.href = `#/rooms/${path}/${tier}/1`;
  }
  choose(game.tiers[0].tier);
  const option = (tier) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name: `tier ${game.name}`,
        checked: tier.tier === chosen,
        onchange: () => choose(tier.tier),
      }),
      limits(tier),
    );
  const onclick = once(() => sit(`/games/${path}`, { tier: chosen }));
  const node = h(
    "article.game",
    { "data-game": game.name },
    art(game, index, meter),
    h(
      ".game-text",
      null,
      h("h3", null, game.title),
      h("p", null, game.description),
      h(
        ".row",
        null,
        h(
          ".segments",
          { role: "radiogroup", "aria-label": `Limits of ${game.title}` },
          game.tiers.map(option),
        ),
        playing,
      ),
      h(
        ".row",
        null,
        h("button.button.gold", { "aria-label": `Play ${game.title}`, onclick }, "Play"),
        tables,
      ),
    ),
  );

  function update({ meter: jackpot, players }) {
    meter.hidden = !jackpot || Boolean(jackpot.notice);
    redraw(
      meter,
      jackpot,
      () =>
        jackpot && [
          h("span.meter-title", null, "Jackpot"),
          h("span.meter-amount", null, money(jackpot.cents, jackpot.currency)),
        ],
    );
    playing.textContent = players ? `${players} playing` : "";
  }
  return { node, update };
}

/** The games under their headings, and a filter for those if there are several. */
function shelves(games, cards) {
  const categories = [...new Set(games.map(({ category }) => category))];
  const nodes = (category) =>
    games.filter((game) => game.category === category).map(({ name }) => cards.get(name).node);
  const sections = categories.map((category) =>
    h("section.shelf", null, h("h2", null, category), h(".games", null, nodes(category))),
  );
  function show(category) {
    filter = category;
    sections.forEach((node, at) => (node.hidden = ![ALL, categories[at]].includes(category)));
  }
  show(categories.includes(filter) ? filter : ALL);
  const option = (category) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name: "category",
        checked: category === filter,
        onchange: () => show(category),
      }),
      category,
    );
  const label = { role: "radiogroup", "aria-label": "Kind of game" };
  const tools = h(".segments.kinds", label, [ALL, ...categories].map(option));
  return { sections, tools: categories.length > 1 && tools };
}

function guestList(book, games) {
  if (!book)
    return h("p.quiet", null, "Play a hand, or sign in, to see who is here and at which game.");
  const title = (name) => games.find((game) => game.name === name)?.title ?? name;
  const entry = ({ name, games: playing }) =>
    h(
      "li",
      null,
      initial(name),
      h(
        "span",
        null,
        h("bdi", null, name),
        h("small", null, playing.map(title).join(", ") || "In the lobby"),
      ),
    );
  const more = book.total - book.guests.length;
  return [
    h("ul.guests", { tabindex: 0, "aria-label": "Guests" }, book.guests.map(entry)),
    more > 0 && h("p.quiet", null, `And ${more} more.`),
  ];
}

export default async function lobby(signal) {
  const load = () => Promise.all([get("/games"), session.player && get("/guest-book?limit=100")]);
  const first = await load();
  const { games } = first[0];
  // Games that have the same showpieces take them in turn.
  const place = (game) =>
    games.filter(({ showpieces }) => `${showpieces}` === `${game.showpieces}`).indexOf(game);
  const cards = new Map(games.map((game) => [game.name, gameCard(game, place(game))]));
  const guests = h("div");
  function draw([lobbyNow, book]) {
    for (const game of lobbyNow.games) cards.get(game.name)?.update(game);
    redraw(guests, book, () => guestList(book, games));
  }
  draw(first);
  followLobby(async () => draw(await load()), signal);

  const { sections, tools } = shelves(games, cards);
  const heading = {
    tools,
    title: "Choose your table",
    note: "Play money, deals that you can check, and a coach who knows the exact cost of every choice.",
  };
  const book = h(
    "section.panel",
    { "aria-label": "Guest book" },
    h("h2", null, "Guest book"),
    guests,
  );
  return frame(signal, heading, sections, book);
}
