// What every page but the table has around it.

import { get } from "../net/api.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";
import { gameTitles } from "../net/titles.js";
import { complain } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { money } from "../ui/format.js";
import { once } from "../ui/forms.js";
import { icon, iconButton } from "../ui/icons.js";
import { openOptions } from "../ui/options.js";
import { openAccount, openSignIn } from "./account.js";
import { confirmLeaving, leave } from "./seating.js";

const links = () => [
  ["", "Lobby"],
  ["trainer", "Trainer"],
  ...session.pages.map(({ path, label }) => [path, label]),
  ["history", "Game history"],
  ["cash", "Cash history"],
  ...(session.player?.role === "operator" ? [["operator", "Operator"]] : []),
];

function accountButton(player) {
  if (!player) return h("button.button", { onclick: () => openSignIn() }, "Sign in");
  return h(
    "button.button",
    { onclick: openAccount, title: "Your account" },
    icon("user"),
    h("bdi", null, player.name),
    h("span.figure", null, money(player.balance_cents, player.currency)),
  );
}

function keptSeat({ table, game }) {
  const text = h("p", null, "Your seat is kept.");
  gameTitles().then(
    (title) => put(text, `Your seat is kept at ${title(game)}.`),
    () => {},
  );
  async function standUp() {
    const { view } = await get(`/tables/${table}`);
    if (view.prompt && !(await confirmLeaving())) return;
    if (view.you) await leave(table);
    node.remove();
    await session.refresh();
  }
  const node = h(
    ".resume",
    null,
    text,
    h("button.button", { onclick: once(() => standUp().catch(complain)) }, "Leave"),
    h("a.button.gold", { href: `#/table/${table}` }, "Return to the table"),
  );
  return node;
}

/** `heading` is a title, or `{title, note, tools}`. */
export function frame(signal, heading, ...content) {
  const { title, note, tools } = heading.title ? heading : { title: heading };
  const here = location.hash.split("/")[1]?.replace("rooms", "") ?? "";
  const account = h(".account");
  const drawAccount = () =>
    put(account, accountButton(session.player), iconButton("options", "Options", openOptions));
  session.addEventListener("change", drawAccount, { signal });
  drawAccount();
  if (!signal.aborted) socket.watch(null);

  const node = h(
    "div",
    null,
    h(
      "header.top-bar",
      null,
      h(
        "a.brand",
        { href: "#/" },
        h("img", { src: "/static/art/icon.svg", alt: "" }),
        "housepoker",
      ),
      h(
        "nav",
        null,
        links().map(([path, text]) =>
          h("a", { href: `#/${path}`, "aria-current": path === here && "page" }, text),
        ),
      ),
      account,
    ),
    h(
      "main.page",
      null,
      session.player?.seats.map(keptSeat),
      h(
        ".page-head",
        null,
        h("div", null, h("h1", { tabindex: -1 }, title), note && h("p", null, note)),
        tools,
      ),
      content,
    ),
  );
  return { title, node };
}

export const emptyPanel = (text) =>
  h(
    ".panel.empty",
    null,
    h("p.quiet", null, text),
    h("a.button.gold", { href: "#/" }, "Choose a game"),
  );
