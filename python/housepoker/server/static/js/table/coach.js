import { get } from "../net/api.js";
import { cardNames, cardTag } from "../ui/cards.js";
import { speak } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { capital, money, percent, sentence, sum, tone } from "../ui/format.js";
import { recall, remember } from "../ui/options.js";
import { aidsIn } from "./aids.js";
import { moveOf } from "./commands.js";
import { pickedBy } from "./moves.js";

const FRESH = { choices: 0, best: 0, costCents: 0, last: "" };
const SHOWN_OPTIONS = 4;
const PATIENCE_MS = 400;

/** A move as a verb and the cards that it picks. */
function parts(layout, action, label) {
  const cards = pickedBy(layout, action);
  if (!cards.length) return [capital(label), cards];
  const move = moveOf(layout, action.type);
  return [(layout.groups.find(({ group }) => group === move.pick_group) ?? move).label, cards];
}
const moveNodes = ([verb, cards]) => [verb, cards.map((card) => [" ", cardTag(card)])];
const moveText = ([verb, cards]) => `${verb} ${cardNames(cards)}`.trim();

/** An average can be a fraction of a cent, and a real cost must never read as nothing. */
const cost = (cents, currency) =>
  cents < 1 ? `under ${money(1, currency)}` : money(Math.round(cents), currency);

/** A round's decisions. Those that were not the player's own say `whose` they were. */
export async function reviewOf(player, table, round, layout) {
  const { decisions } = await get(`/coach/rounds/${table}/${round}`);
  const aids = aidsIn(player, table, round);
  return decisions.map((decision, turn) => ({
    ...decision,
    chosen: parts(layout, decision.chosen, decision.chosen_label),
    best: parts(layout, decision.best, decision.best_label),
    whose:
      (decision.absent && "Played for you.") ||
      (decision.forced && "Your only move.") ||
      (aids(turn) === "hint" ? "After a hint." : moveOf(layout, aids(turn))?.for_you),
  }));
}

/** One decision of a review, in words. */
export function verdict({ chosen, best, cost_cents: cents, cost: share, whose, foul }, currency) {
  const better = [" Best: ", moveNodes(best), "."];
  if (whose) return h("p.verdict", null, whose, " ", moveNodes(chosen), ".", cents > 0 && better);
  if (foul && !cents) return h("p.verdict.wrong", null, moveNodes(chosen), " was a foul.", better);
  if (!cents) return h("p.verdict.right", null, moveNodes(chosen), " was the best play.");
  return h(
    "p.verdict.wrong",
    null,
    moveNodes(chosen),
    foul ? " was a foul, and cost " : " cost ",
    h("strong", null, cost(cents, currency)),
    ` on average (${percent(share, share < 0.1 ? 2 : 0)} of the stake).`,
    better,
  );
}

export class Coach {
  #body = h(".coach-body");
  #score = h(".score");
  #asked = null;
  node = h(
    "section.coach",
    { "aria-label": "Coach" },
    h("h2", null, "Coach"),
    this.#body,
    this.#score,
  );
  /** A few words for the cloth, where there is no room for the panel. */
  tip = null;
  advised = null;

  constructor(table, game, player, onChange) {
    Object.assign(this, { table, player: player.id, currency: player.currency, onChange });
    this.key = `housepoker.coach.1.${player.id}.${game}`;
    this.tally = recall(this.key, FRESH);
    this.#drawScore();
    this.clear();
  }

  clear() {
    this.#asked = this.tip = this.advised = null;
    put(
      this.#body,
      h(
        "p.quiet",
        null,
        "Ask for a hint while you hold cards. After each round I tell you what your choices cost.",
      ),
    );
  }

  /** Returns the best action, unless the player has moved on meanwhile. */
  async hint(layout) {
    const asked = (this.#asked = {});
    // A game with a board is solved when its first hint is asked for.
    const slow = setTimeout(() => asked === this.#asked && this.#sayWorking(), PATIENCE_MS);
    const { options, error } = await get(`/coach/tables/${this.table}/hint`).catch((error) => ({
      error,
    }));
    clearTimeout(slow);
    if (asked !== this.#asked) return null;
    if (error) {
      this.clear();
      this.onChange();
      throw error;
    }
    const worth = (option) => money(Math.round(option.ev_cents), this.currency, { sign: true });
    const move = ({ action, label }) => parts(layout, action, label);
    const row = (option, rank) =>
      (rank < SHOWN_OPTIONS || option.house_way) &&
      h(
        "li",
        null,
        h(
          "span",
          null,
          moveNodes(move(option)),
          option.house_way && h("small", null, " house way"),
        ),
        h(`span.figure.${tone(option.ev_cents)}`, null, worth(option)),
      );
    put(
      this.#body,
      h("p.quiet", null, "Each play's exact average result:"),
      h("ol.ranking", null, options.map(row)),
    );
    const [best] = options;
    this.advised = best.action;
    this.tip = ["Coach: ", moveNodes(move(best)), `, worth ${worth(best)} on average.`];
    speak(`The best play: ${moveText(move(best))}, worth ${worth(best)} on average.`);
    this.onChange();
    return best.action;
  }

  #sayWorking() {
    this.tip = "Coach: counting every deal…";
    put(this.#body, h("p.quiet", null, "Counting every deal…"));
    this.onChange();
  }

  async review(number, layout) {
    const asked = (this.#asked = {});
    const decisions = await reviewOf(this.player, this.table, number, layout).catch((error) => {
      if (asked === this.#asked) put(this.#body, h("p.quiet", null, sentence(error.message)));
      return [];
    });
    const own = decisions.filter((decision) => !decision.whose);
    const lost = sum(own.map((decision) => decision.cost_cents));
    const round = `${this.table}/${number}`;
    if (this.tally.last !== round) {
      const { choices, best, costCents } = this.tally;
      const right = own.filter((decision) => !decision.cost_cents && !decision.foul).length;
      this.#keep({
        choices: choices + own.length,
        best: best + right,
        costCents: costCents + lost,
        last: round,
      });
    }
    if (asked !== this.#asked || !decisions.length) return;
    put(
      this.#body,
      decisions.map((decision) => verdict(decision, this.currency)),
    );
    if (lost) {
      const { best } = own.find((decision) => decision.cost_cents);
      this.tip = [`Coach: that cost ${cost(lost, this.currency)}. Best: `, moveNodes(best), "."];
      speak(
        `Coach: that cost ${cost(lost, this.currency)} on average. The best play: ${moveText(best)}.`,
      );
    }
    this.onChange();
  }

  #keep(tally) {
    this.tally = tally;
    remember(this.key, tally);
    this.#drawScore();
  }

  #drawScore() {
    const { choices, best, costCents, last } = this.tally;
    put(
      this.#score,
      choices > 0 && [
        h("strong.dial", { "--left": best / choices }, `${Math.floor((100 * best) / choices)}%`),
        h(
          "span",
          null,
          `Best play in ${best} of ${choices}`,
          h(
            "small",
            null,
            costCents ? `Mistakes cost ${cost(costCents, this.currency)}` : "No mistakes",
          ),
        ),
        h("button.link", { onclick: () => this.#keep({ ...FRESH, last }) }, "Reset"),
      ],
    );
  }
}
