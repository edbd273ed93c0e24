// The drill: one close decision at a time, with no bets and no clock.

import { get, post } from "../net/api.js";
import { choiceWith, choicesOf, movesOnShow, pickingMove } from "../table/commands.js";
import { Hand, across, arranged } from "../table/hand.js";
import { pickedBy } from "../table/moves.js";
import { Picker } from "../table/picker.js";
import { cardNames, cardRow, sorted } from "../ui/cards.js";
import { clearToast, complain, speak } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { plural, sentence } from "../ui/format.js";
import { turnOver } from "../ui/motion.js";
import { play } from "../ui/sound.js";
import { TOO_LITTLE, moveNodes, ofStake, parts, ranking, ruleNote } from "./advice.js";
import { openCard } from "./card.js";
import { drillKeys, keyedButton, offerButtons } from "./controls.js";
import { score } from "./score.js";

const LATEST = 100;
const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

function span(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= size) ?? ["second", 1];
  return plural(Math.round(seconds / size), unit);
}

const worth = ({ ev }) => (ev > 0 ? "+" : "") + ev.toFixed(3).replace("-", "−");
const faceDown = (count) => Array(count).fill(null);

/** With several `groups`, the cards are arranged in them. */
function place(title, cards, groups = []) {
  if (!cards.length) return null;
  const hand = new Hand(title, "shown");
  const part = ({ group, start, size }) => ({ group, cards: cards.slice(start, start + size) });
  hand.draw(groups.length > 1 ? groups.map(part) : [{ group: "hand", cards }]);
  return h("div", null, h("h2", null, title), hand.node);
}

/** All that the seat knows, beside its own cards. */
function surroundings({ layout, dealer, board, seen, banker, earlier }) {
  const hidden = layout.dealer_cards - dealer.length;
  const notes = [
    banker && "You are the banker.",
    earlier.length > 0 && `So far: ${earlier.join(", ").replaceAll("_", " ")}.`,
  ];
  return [
    dealer.length > 0 && place("Dealer", [...faceDown(hidden), ...dealer], layout.groups),
    place("Shared cards", [...board, ...faceDown(layout.board_cards - board.length)]),
    seen.length > 0 && h(".gone", null, h("h2", null, "Out of the deck"), cardRow(sorted(seen))),
    notes.some(Boolean) && h("p.so-far", null, notes.filter(Boolean).join(" ")),
  ];
}

export class Practice {
  #known = h(".known");
  #narration = h("p.narration", null, "Looking for a close decision…");
  #buttons = h(".moves");
  #ribbon = h("p.ribbon");
  #said = h(".coach-body", { role: "status" });
  #score = h(".score");
  #backlog = h("p.quiet.backlog");
  #picker = new Picker(() => this.#drawHand());
  #hand = new Hand("Your hand", "own", (card) => this.#marked || this.#picker.toggle(card));
  #cloth = h(".baize", { "data-cloth": "green", "--across": 5, tabindex: -1 });
  #question = null;
  #marked = null;
  #commands = [];

  constructor(game, signal) {
    Object.assign(this, { game, signal, path: `/trainer/games/${encodeURIComponent(game)}` });
    this.#picker.attach(this.#hand);
    put(this.#cloth, this.#ribbon, this.#known, this.#narration, this.#hand.node, this.#buttons);
    const coach = [h("h2", null, "Coach"), this.#said, this.#score, this.#backlog];
    this.node = h(".split.practice", null, this.#cloth, h("section.panel", null, coach));
    drillKeys((key) => this.#press(key), signal);
    this.#run(async () => {
      // Mistakes from the latest rounds at the tables join the drill.
      await Promise.all([post("/trainer/reviews"), this.#drawScore()]).catch(complain);
      await this.#deal();
    });
  }

  /** One request at a time, so that a second press does nothing. */
  async #run(work) {
    if (this.node.ariaBusy === "true") return;
    this.node.ariaBusy = "true";
    clearToast();
    await work().catch((error) => this.signal.aborted || complain(error));
    this.node.ariaBusy = "false";
  }

  #press(key) {
    const command = this.#commands.find(({ keys }) => keys.includes(key));
    if (command) this.#run(command.run);
    else if (/^[1-9]$/.test(key) && !this.#marked) this.#picker.toggle(this.#picker.cards[key - 1]);
    return Boolean(command);
  }

  #offer(...commands) {
    const card = { label: "Card", keys: ["V"], kind: ".aid", run: () => this.#openCard() };
    this.#commands = [card, ...commands];
    const buttons = this.#commands.map(({ label, keys, kind, run }) =>
      keyedButton(label, keys, () => this.#run(run), kind),
    );
    offerButtons(this.#buttons, buttons, (this.#marked || !this.#question) && buttons.at(-1));
  }

  #offerNext(label) {
    this.#offer({ label, keys: ["N"], kind: ".gold", run: () => this.#deal() });
  }

  async #deal() {
    const question = await post(`${this.path}/question`).catch((error) => {
      this.#question = null;
      this.#narration.textContent = sentence(error.message);
      this.#offerNext("Try again");
    });
    if (!question || this.signal.aborted) return;
    const { layout, cards, dealer, board, returning } = (this.#question = question);
    this.#marked = null;
    this.#cloth.dataset.cloth = layout.cloth;
    this.#cloth.dataset.mark = "";
    const widest = Math.max(cards.length, layout.dealer_cards, layout.board_cards, 5);
    this.#cloth.style.setProperty("--across", across(layout.groups, widest));
    const from = { drill: "the drill", tables: "the tables" }[returning?.source];
    put(
      this.#ribbon,
      from && `A mistake from ${from} · ${returning.step + 1} of ${returning.steps}`,
    );
    put(this.#known, surroundings(question));
    put(this.#said, h("p.quiet", null, "Make your move, and I will tell you the rule behind it."));
    this.#drawBacklog(question.backlog);

    const picks = choicesOf(question, pickingMove(question)?.type).map(({ cards }) => cards.length);
    this.#picker.offer(cards, Math.max(0, ...picks));
    this.#picker.chosen = [];
    this.#hand.draw([]);
    this.#drawHand().added.forEach((card, index) => turnOver(card, index * 50));
    this.#offer(
      { label: "Hint", keys: ["H"], kind: ".aid", run: () => this.#hint() },
      ...movesOnShow(question).map((move) => ({
        ...move,
        kind: move.pick_group ? ".gold" : "",
        run: () => this.#answer(move),
      })),
    );
    this.#cloth.scrollIntoView({ block: "nearest" });
    const told = [
      `You hold ${cardNames(sorted(cards))}.`,
      dealer.length && `The dealer shows ${cardNames(dealer)}.`,
      board.length && `Shared: ${cardNames(board)}.`,
      question.prompt,
    ];
    speak(told.filter(Boolean).join(" "));
  }

  #drawHand() {
    const { layout, cards, name, prompt, previews } = this.#question;
    const { chosen } = this.#picker;
    const target = pickingMove(this.#question)?.pick_group;
    const preview = previews.find(({ groups }) =>
      groups.find(({ group }) => group === target).cards.every((card) => chosen.includes(card)),
    );
    const groups = target
      ? arranged(layout.groups, target, this.#picker, preview?.groups)
      : [{ ...layout.groups[0], cards: sorted(cards), name }];
    const changes = this.#hand.draw(groups, { arranging: Boolean(target) });
    this.#hand.offer(!this.#marked && this.#picker.cards.length > 0, chosen);
    this.#hand.name(groups);
    this.#hand.node.classList.toggle("foul", Boolean(preview?.foul));
    this.#narration.textContent = preview?.foul ? `Foul. ${preview.foul}` : prompt;
    if (preview?.foul) speak(this.#narration.textContent);
    return changes;
  }

  #help = () => post(`${this.path}/hint`, { id: this.#question.id });

  async #openCard(number) {
    if (this.#question && !this.#marked) await this.#help();
    await openCard(`${this.path}/card`, number ?? this.#marked?.hint.rule?.number);
  }

  #explain(hint, chosen) {
    const { layout } = this.#question;
    return [
      ruleNote(layout, hint, (number) => this.#run(() => this.#openCard(number))),
      h("p.quiet", null, "Each play's exact average result, in stakes:"),
      ranking(layout, hint, worth, chosen),
    ];
  }

  async #hint() {
    const hint = await this.#help();
    const [{ layout }, [best]] = [this.#question, hint.options];
    this.#picker.choose(pickedBy(layout, best.action));
    put(this.#narration, h("span", null, "Best: ", moveNodes(parts(layout, best))));
    put(this.#said, this.#explain(hint));
  }

  async #answer({ type, pick, label, choice }) {
    const question = this.#question;
    const { layout, id } = question;
    const made = choice ?? choiceWith(question, type, pick ? this.#picker.chosen : []);
    if (!made) {
      const foul = this.#hand.node.classList.contains("foul");
      throw new Error(foul ? "that is a foul" : `first tap the cards, then ${label}`);
    }
    const marked = await post(`${this.path}/answer`, { id, action: made.action }).catch((error) => {
      // It may have been marked all the same; asking again gives this hand back if it was not.
      this.#offerNext("Go on");
      throw error;
    });
    if (this.signal.aborted) return;
    const { correct, cost, chosen, hint, aided, learnt } = (this.#marked = marked);
    const [mine, best] = [chosen, 0].map((at) => moveNodes(parts(layout, hint.options[at])));
    this.#picker.choose(made.cards);
    this.#cloth.dataset.mark = correct ? "right" : "wrong";
    put(this.#narration, h("span", null, correct ? "Right." : ["No. The best play: ", best]));
    const verdict = !cost
      ? " was the best play."
      : correct
        ? ` gave up only ${ofStake(cost)}: ${TOO_LITTLE}.`
        : ` cost ${ofStake(cost)}, on average.`;
    const notes = [
      aided && "You had help, so this does not count.",
      marked.returns_in_seconds !== null && `It comes back in ${span(marked.returns_in_seconds)}.`,
      learnt && "You have learnt this one.",
    ].filter(Boolean);
    put(
      this.#said,
      h(
        `p.verdict.${correct ? "right" : "wrong"}`,
        null,
        [mine, verdict],
        notes.length > 0 && h("small", null, ` ${notes.join(" ")}`),
      ),
      this.#explain(hint, chosen),
    );
    play(correct ? "win" : "loss");
    this.#drawBacklog(marked.backlog);
    this.#offerNext("Next hand");
    this.#drawScore().catch(complain);
  }

  #drawBacklog({ learning, due }) {
    const text = `${plural(learning, "mistake")} still to come back${due ? `; ${due} due now` : ""}.`;
    put(this.#backlog, learning > 0 && text);
  }

  async #drawScore() {
    const { total } = await get(`${this.path}/progress?last=${LATEST}`);
    put(this.#score, score(total, this.game, "drill"));
  }
}
