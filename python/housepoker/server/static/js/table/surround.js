// What stands around the cloth: the bar above, the panel beside it, and requests to join.

import { api } from "../net/api.js";
import { complain, speak } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { limits, money } from "../ui/format.js";
import { icon, iconButton } from "../ui/icons.js";
import { countTo } from "../ui/motion.js";
import { play } from "../ui/sound.js";
import { litLines, payTable, tabled } from "./print.js";
import { ownHands } from "./showdown.js";
import { resultList } from "./words.js";

export class Surround {
  #title = h("h1", { tabindex: -1 });
  #where = h("small");
  #balance = h("strong.balance");
  #said = h(".said", { tabindex: 0, role: "group", "aria-label": "Announcements" });
  #seal = h("p.seal");
  #payTables = h(".pay-tables");
  #toggle = iconButton("chat", "Coach, results and chat", () => this.showPanel(!this.panelOpen));
  requests = h(".requests");

  constructor(run, coach, sitting, chat) {
    this.#toggle.classList.add("panel-toggle");
    this.bar = h(
      "header.table-bar",
      null,
      iconButton("back", "Leave the table", () => run("leave")),
      h(".table-name", null, this.#title, this.#where),
      h("p.wallet", null, h("small", null, "Balance"), this.#balance),
      this.#toggle,
      iconButton("help", "Help", () => run("help")),
      iconButton("options", "Options", () => run("options")),
    );
    const history = h("a.link", { href: "#/history" }, "Game history");
    const dealer = h(
      "section.dealer-says",
      { "aria-label": "Dealer" },
      h("h2", null, "Dealer", history),
      this.#said,
    );
    this.panel = h("aside.side", null, coach, dealer, sitting, chat, this.#payTables, this.#seal);
    this.showPanel(false);
  }

  get panelOpen() {
    return this.panel.classList.contains("open");
  }

  showPanel(open) {
    this.panel.classList.toggle("open", open);
    this.#toggle.ariaExpanded = String(open);
    this.#toggle.classList.remove("unread");
  }

  /** Closes the drawer, or takes the focus out of the chat, and says whether it did. */
  dismiss() {
    const typing = document.activeElement.matches(".chat input");
    if (!typing && !this.panelOpen) return false;
    this.showPanel(false);
    this.#title.focus();
    return true;
  }

  markUnread() {
    this.#toggle.classList.toggle("unread", !this.panelOpen);
  }

  drawBalance(cents, currency) {
    countTo(this.#balance, cents, (shown) => money(shown, currency));
  }

  draw({ id, view, opener, requests, fairness }) {
    const { round } = view;
    this.#title.textContent = view.title;
    this.#where.textContent = [`Table ${id}`, limits(view.wagers[0]), opener && "Reserved"]
      .filter(Boolean)
      .join(" · ");
    const over = round && round.status !== "in_play" && ownHands(round).length > 0;
    redraw(this.#said, [view.announcements, over && round], () => [
      view.announcements.map((line) => h("p", null, line)),
      !view.announcements.length && h("p.quiet", null, "Welcome to the table."),
      over && [
        resultList(view.layout, round),
        h("a.link", { href: `#/history/${id}/${round.number}` }, "Replay and check this round"),
      ],
    ]);
    const [wagers, lit] = [tabled(view), litLines(view, over ? round : null)];
    redraw(this.#payTables, [wagers, lit], () => wagers.map((wager) => payTable(wager, lit)));
    redraw(this.#seal, [fairness.round, fairness.commitment], () => [
      icon("lock"),
      `Round ${fairness.round} is sealed: `,
      h("code", { title: fairness.commitment }, `${fairness.commitment.slice(0, 10)}…`),
    ]);
    const asking = requests ?? [];
    if (
      redraw(this.requests, asking, () => asking.map((request) => this.#request(id, request))) &&
      asking.length
    ) {
      speak(`${asking.at(-1).name} asks to join.`);
      play("notice");
    }
  }

  #request(table, { player, name }) {
    const answer = (admit) => () =>
      api("PUT", `/tables/${table}/admissions/${player}`, { admit }).catch(complain);
    return h(
      ".request",
      { role: "group", "aria-label": "Request to join" },
      h("p", null, h("bdi", null, name), " asks to join."),
      h("button.button", { onclick: answer(false) }, "Refuse"),
      h("button.button.gold", { onclick: answer(true) }, "Admit"),
    );
  }
}
