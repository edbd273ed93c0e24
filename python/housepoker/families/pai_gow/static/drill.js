// The dealers' drill: set the dealer's hand, call the winner, and pay.

import { get, post } from "/static/js/net/api.js";
import { session } from "/static/js/net/session.js";
import { frame } from "/static/js/pages/frame.js";
import { Hand, arranged } from "/static/js/table/hand.js";
import { Picker } from "/static/js/table/picker.js";
import { drillKeys, keyedButton, menu, offerButtons } from "/static/js/trainer/controls.js";
import { cardNames, sorted } from "/static/js/ui/cards.js";
import { stack } from "/static/js/ui/chips.js";
import { clearToast, complain, openDialog, speak } from "/static/js/ui/dialog.js";
import { h, put } from "/static/js/ui/dom.js";
import { capital, money } from "/static/js/ui/format.js";
import { turnOver } from "/static/js/ui/motion.js";
import { recall, remember } from "/static/js/ui/options.js";
import { play } from "/static/js/ui/sound.js";
import { ruleSections } from "/static/js/ui/tables.js";
import { Scores } from "./scores.js";

const KEY = "housepoker.drill.1";
const PATH = "/coach/drill";
const GROUPS = [
  { group: "back", label: "Back", size: 5 },
  { group: "front", label: "Front", size: 2 },
];
const DEALS = { rules: "Spread over the rules", random: "As a deck deals them" };
const ORDERS = { dealt: "Unsorted", sorted: "Sorted" };
const CALLS = {
  win: ["Player wins", "W"],
  push: ["Push", "P"],
  loss: ["Player loses", "L"],
};

const verdict = (correct, ...words) => h(`p.verdict.${correct ? "right" : "wrong"}`, null, words);

/** Both groups of a hand that is set. They are `named` only once they have been read. */
const groupsOf = (setting, named = true) =>
  GROUPS.map(({ group }) => ({
    group,
    cards: sorted(setting[group]),
    name: named && setting[`${group}_name`],
  }));

/** Cents, from an amount as people type it, with a point or a comma. */
function centsOf(text) {
  const amount = /^(\d{1,3}(?:,\d{3})+|\d{1,9})(?:[.,](\d{0,2}))?$/.exec(
    text.replace(/[\s$€£]/g, ""),
  );
  if (!amount) throw new Error("type an amount, such as 23.75");
  return 100 * amount[1].replaceAll(",", "") + Number((amount[2] ?? "").padEnd(2, "0"));
}

class Drill {
  #narration = h("p.narration");
  #opponent = h(".opponent");
  #buttons = h(".moves");
  #answer = h(".column", { role: "status" });
  #settings = h(".row.settings");
  #cloth = h(".baize", { "data-cloth": "red", tabindex: -1 });
  #picker = new Picker(
    () => this.#drawSetting(),
    (cards) => (this.settings.order === "sorted" ? sorted(cards) : cards),
  );
  #hand = new Hand("The hand to set", "own", (card) => this.#marked || this.#picker.toggle(card));
  #scores = new Scores((rule) => this.#practise(rule));
  #commands = [];
  #work = Promise.resolve();
  #pending = 0;
  #deal = null;
  #marked = null;

  constructor({ ways, games }, signal) {
    Object.assign(this, { ways, games });
    const usual = { way: ways[0].name, deal: "rules", order: "dealt", game: games[0]?.name ?? "" };
    this.settings = recall(KEY, usual);
    this.#picker.attach(this.#hand);
    put(this.#cloth, this.#narration, this.#hand.node, this.#opponent, this.#buttons);
    this.node = h(
      ".split.drill",
      { "aria-busy": "false" },
      h(".column", null, this.#cloth, this.#settings),
      h(
        ".column",
        null,
        h("section.panel", null, h("h2", null, "The rule"), this.#answer),
        this.#scores.node,
      ),
    );
    drillKeys((key) => this.#press(key), signal);
  }

  get #way() {
    return this.ways.find(({ name }) => name === this.settings.way);
  }

  get #game() {
    return this.games.find(({ name }) => name === this.settings.game);
  }

  /** Draws the menus, and puts right any setting that is no longer on them. */
  #drawMenus() {
    const focused = this.#settings.contains(document.activeElement) && document.activeElement.name;
    const setting = (label, name, choices) => {
      if (!choices.some(([value]) => value === this.settings[name]))
        this.settings[name] = choices[0][0];
      return menu(label, name, choices, this.settings[name], (value) => this.#set(name, value));
    };
    const titled = (all, start = "") => all.map(({ name, title }) => [name, start + title]);
    const way = setting("House way", "way", titled(this.ways));
    const rules = this.#way.rules.map((rule) => [`rule:${rule}`, `Only: ${rule}`]);
    const read = () =>
      openDialog("The house way", ruleSections([this.#way.section])).classList.add("wide");
    put(
      this.#settings,
      way,
      setting("Hands", "deal", [...Object.entries(DEALS), ...rules]),
      setting("Cards", "order", Object.entries(ORDERS)),
      setting("Then call and pay", "game", [...titled(this.games), ["", "No: only set"]]),
      h("button.link", { onclick: read }, "Read the whole house way"),
    );
    if (focused) this.#settings.querySelector(`[name=${focused}]`).focus();
  }

  #set(name, value) {
    this.#queue(async () => {
      this.settings[name] = value;
      remember(KEY, this.settings);
      await this.start();
    });
  }

  #practise(rule) {
    this.#set("deal", `rule:${rule}`);
    this.#cloth.focus();
  }

  async start() {
    this.#drawMenus();
    await Promise.all([this.#scores.load(this.#way), this.#next()]);
  }

  #queue(work) {
    this.node.ariaBusy = String(++this.#pending > 0);
    this.#work = this.#work
      .then(work)
      .catch(complain)
      .finally(() => (this.node.ariaBusy = String(--this.#pending > 0)));
  }

  /** A second press, while the first is on its way, does nothing. */
  #run(work) {
    clearToast();
    if (!this.#pending) this.#queue(work);
  }

  #press(key) {
    const command = this.#commands.find(([, keys]) => keys.includes(key));
    if (command) this.#run(command[2]);
    else if (/^[1-7]$/.test(key) && !this.#marked) this.#picker.toggle(this.#picker.cards[key - 1]);
    return Boolean(command);
  }

  /** Each command is a label, its keys and its work. One that only goes on takes the focus. */
  #offer(commands, goesOn = false) {
    this.#commands = commands;
    const kind = commands.length > 1 ? "" : ".gold";
    const buttons = commands.map(([label, keys, work]) =>
      keyedButton(label, keys, () => this.#run(work), kind),
    );
    offerButtons(this.#buttons, buttons, goesOn && buttons[0]);
  }

  #goOn(label = "Next hand", work = () => this.#next()) {
    this.#offer([[label, ["S"], work]], true);
  }

  #say(text, correct = null) {
    this.#narration.textContent = text;
    this.#cloth.dataset.mark = correct === null ? "" : correct ? "right" : "wrong";
    if (correct !== null) play(correct ? "win" : "loss");
  }

  async #mark(route, answer) {
    await session.ensure();
    return post(`${PATH}/${route}`, { way: this.settings.way, score: true, ...answer });
  }

  #rescore() {
    this.#scores.load(this.#way).catch(complain);
  }

  async #next() {
    const { way, deal } = this.settings;
    const wanted = deal in DEALS ? { deal } : { rule: deal.slice("rule:".length) };
    this.#deal = await post(`${PATH}/hands`, { way, ...wanted });
    this.#marked = null;
    this.#picker.offer(this.#deal.cards, 2);
    this.#picker.chosen = [];
    this.#hand.draw([]);
    put(this.#opponent);
    put(this.#answer, h("p.quiet", null, "Set the hand, and its rule is shown here."));
    this.#drawSetting().added.forEach((card, index) => turnOver(card, index * 50));
    this.#offer([["Set hand", ["S"], () => this.#judge()]]);
    speak(`Set ${cardNames(this.#picker.cards)}.`);
  }

  get #named() {
    return this.#deal.settings.find(({ front }) =>
      front.every((card) => this.#picker.chosen.includes(card)),
    );
  }

  #drawSetting() {
    const named = this.#named;
    const groups = arranged(GROUPS, "front", this.#picker, named?.groups);
    const changes = this.#hand.draw(groups, { arranging: true });
    this.#hand.offer(true, this.#picker.chosen);
    this.#hand.name(groups);
    this.#hand.node.classList.toggle("foul", Boolean(named?.foul));
    this.#say(named?.foul ? `Foul. ${named.foul}` : "Which two cards go in front?");
    return changes;
  }

  async #judge() {
    if (!this.#named) throw new Error("first choose two cards for the front");
    const answer = { cards: this.#deal.cards, front: this.#picker.chosen };
    const marked = (this.#marked = await this.#mark("answers", answer));
    const { correct, rule } = marked;
    const model = new Hand("The house way's setting", "model");
    model.draw(groupsOf(marked));
    model.name(groupsOf(marked));
    put(
      this.#answer,
      verdict(correct, correct ? "You set it the house way." : "The house sets it otherwise."),
      h("p.rule", null, `Rule ${rule.number}: ${rule.name}`),
      h("p.quiet", null, `${capital(rule.holding)}. In front: ${rule.front}.`),
      model.node,
    );
    this.#say(correct ? "Right." : "Not the house way.", correct);
    if (this.#game) this.#goOn("Show the player", () => this.#showdown());
    else this.#goOn();
    this.#hand.offer(false, this.#picker.chosen);
    this.#rescore();
  }

  async #showdown() {
    const table = { way: this.settings.way, game: this.settings.game, cards: this.#deal.cards };
    const { stake_cents: stake, ...held } = await post(`${PATH}/showdowns`, table);
    const player = new Hand("The player's hand", "player");
    player.draw(groupsOf(held, false)).added.forEach((card, index) => turnOver(card, index * 50));
    this.#hand.draw(groupsOf(this.#marked));
    this.#hand.name(groupsOf(this.#marked, false));
    this.#hand.node.classList.remove("foul");
    const title = h("h2", null, stack(stake), `The player bets ${money(stake)}`);
    put(this.#opponent, title, player.node);
    this.#say("Dealer above, player below. Your call?");
    const call = ([outcome, [label, key]]) => [
      label,
      [key],
      () => this.#call({ ...table, ...held, outcome }, player, stake),
    ];
    this.#offer(Object.entries(CALLS).map(call));
    const told = ({ front, back }) => `${cardNames(front)} in front, and ${cardNames(back)}`;
    speak(`The dealer: ${told(this.#marked)}. The player: ${told(held)}. What is your call?`);
  }

  async #call(call, hand, stake) {
    const { correct, outcome, reason, results, player } = await this.#mark("calls", call);
    const marks = Object.entries(results).map(([group, result]) => ({ group, result }));
    hand.name(groupsOf(player), marks);
    this.#hand.name(groupsOf(this.#marked));
    const said = `${CALLS[outcome][0]}.`;
    this.#answer.prepend(verdict(correct, said, h("small", null, ` ${reason}`)));
    const ask = outcome === "win" ? ` What do you pay on ${money(stake)}?` : "";
    this.#say(`${correct ? "Right." : "No."} ${said}${ask}`, correct);
    if (ask) this.#askToPay(stake);
    else this.#goOn();
    this.#rescore();
  }

  #askToPay(stake) {
    const label = "Winnings, after commission";
    const input = h("input", {
      type: "text",
      inputmode: "decimal",
      autocomplete: "off",
      "aria-label": label,
      placeholder: label,
    });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#queue(() => input.isConnected && this.#pay(stake, centsOf(input.value)));
    };
    this.#commands = [];
    const form = h("form.paying", { onsubmit }, input, h("button.button.gold", null, "Pay"));
    offerButtons(this.#buttons, form, input);
    this.#opponent.append(h("p.terms", null, this.#game.terms));
    speak(this.#narration.textContent);
  }

  async #pay(stake, paid) {
    clearToast();
    const payment = { game: this.settings.game, stake_cents: stake, paid_cents: paid };
    const marked = await this.#mark("payments", payment);
    const [due, cut] = [money(marked.due_cents), marked.commission_cents];
    const sum = ` ${money(stake)}, ${cut ? `less ${money(cut)}` : "with no"} commission.`;
    const said = marked.correct ? `Pay ${due}.` : `Pay ${due}, not ${money(paid)}.`;
    this.#answer.prepend(verdict(marked.correct, said, h("small", null, sum)));
    this.#say(`${marked.correct ? "Right." : "No."} ${said}`, marked.correct);
    this.#goOn();
    this.#rescore();
  }
}

export default async function drillPage(signal) {
  const drill = new Drill(await get(`${PATH}/ways`), signal);
  await drill.start();
  const note =
    "Set the hand as the house would, then call the winner and pay. Tap or drag two cards to the front, or use keys 1 to 7.";
  return frame(signal, { title: "Dealers' drill", note }, drill.node);
}
