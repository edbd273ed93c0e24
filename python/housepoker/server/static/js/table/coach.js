import { get, post } from "../net/api.js";
import * as advice from "../trainer/advice.js";
import { openCard } from "../trainer/card.js";
import { score } from "../trainer/score.js";
import { complain, speak } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { money, sentence, sum } from "../ui/format.js";
import { moveOf } from "./commands.js";

const { moveNodes, moveText, ofStake, parts } = advice;
const AFTER = { hint: "After a hint.", card: "With the card." };
const LATEST = 100;
const PATIENCE_MS = 400;

/** An average can be a fraction of a cent, and a real cost must never read as nothing. */
const cost = (cents, currency) =>
  cents < 1 ? `under ${money(1, currency)}` : money(Math.round(cents), currency);

/** A round's decisions. Those that were not the player's own say `whose` they were. */
export async function reviewOf(table, round, layout) {
  const { decisions } = await get(`/coach/rounds/${table}/${round}`);
  return decisions.map((decision) => ({
    ...decision,
    chosen: parts(layout, { action: decision.chosen, label: decision.chosen_label }),
    best: parts(layout, { action: decision.best, label: decision.best_label }),
    whose:
      (decision.absent && "Played for you.") ||
      (decision.forced && "Your only move.") ||
      (AFTER[decision.aid] ?? moveOf(layout, decision.aid)?.for_you),
  }));
}

function verdict({ chosen, best, cost_cents: cents, cost: share, whose, foul, correct }, currency) {
  const better = [" Best: ", moveNodes(best), "."];
  if (whose) return h("p.verdict", null, whose, " ", moveNodes(chosen), ".", cents > 0 && better);
  if (foul && !cents) return h("p.verdict.wrong", null, moveNodes(chosen), " was a foul.", better);
  if (!cents) return h("p.verdict.right", null, moveNodes(chosen), " was the best play.");
  if (correct) {
    const slip = ` gave up only ${ofStake(share)}: ${advice.TOO_LITTLE}.`;
    return h("p.verdict.right", null, moveNodes(chosen), slip, better);
  }
  return h(
    "p.verdict.wrong",
    null,
    moveNodes(chosen),
    foul ? " was a foul, and cost " : " cost ",
    h("strong", null, cost(cents, currency)),
    ` on average (${ofStake(share)}).`,
    better,
  );
}

/** A review in words, with the rule for each mistake. */
export const verdicts = (decisions, layout, currency, showRule) =>
  decisions.map((decision) => [
    verdict(decision, currency),
    !decision.correct && advice.ruleNote(layout, decision.hint, showRule),
  ]);

export class Coach {
  #body = h(".coach-body");
  #score = h(".score");
  #asked = null;
  #rule = null;
  /** A few words for the cloth, where there is no room for the panel. */
  tip = null;
  advised = null;

  constructor({ id, game, coached }, currency, onChange) {
    Object.assign(this, { table: id, game, currency, onChange });
    const links = h(
      "span.coach-links",
      null,
      h("button.link", { onclick: () => this.#showRule() }, "Strategy card"),
      h("a.link", { href: `#/trainer/${encodeURIComponent(game)}` }, "Practise"),
    );
    const title = h("h2", null, "Coach", links);
    this.node = h("section.coach", { "aria-label": "Coach" }, title, this.#body, this.#score);
    this.clear();
    if (coached) this.#drawScore();
  }

  openCard = (number = this.#rule) => openCard(`/coach/tables/${this.table}/card`, number);
  #showRule = (number) => this.openCard(number).catch(complain);

  #ruleTag({ rule }) {
    this.#rule = rule?.number;
    const onclick = () => this.#showRule();
    return rule && [" ", h("button.rule-tag", { onclick }, advice.ruleName(rule))];
  }

  clear() {
    this.#asked = this.tip = this.advised = this.#rule = null;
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
    const hint = await get(`/coach/tables/${this.table}/hint`).catch((error) => ({ error }));
    clearTimeout(slow);
    if (asked !== this.#asked) return null;
    if (hint.error) {
      this.clear();
      this.onChange();
      throw hint.error;
    }
    const worth = (option) => money(Math.round(option.ev_cents), this.currency, { sign: true });
    put(
      this.#body,
      advice.ruleNote(layout, hint, this.#showRule),
      h("p.quiet", null, "Each play's exact average result:"),
      advice.ranking(layout, hint, worth),
    );
    const [best] = hint.options;
    const [move, carded] = [parts(layout, best), hint.options[hint.rule?.option]];
    const versus = carded?.correct ? ", hardly better than" : ", an exception to";
    this.advised = best.action;
    this.tip = [
      ["Coach: ", moveNodes(move)],
      [carded?.ev < best.ev ? versus : `, worth ${worth(best)} on average.`, this.#ruleTag(hint)],
    ];
    const rule = advice.spokenRule(layout, hint);
    speak(`The best play: ${moveText(move)}, worth ${worth(best)} on average. ${rule}`);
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
    const decisions = await reviewOf(this.table, number, layout).catch((error) => {
      if (asked === this.#asked) put(this.#body, h("p.quiet", null, sentence(error.message)));
      return [];
    });
    post("/trainer/reviews?limit=5").then(
      () => this.#drawScore(),
      () => {},
    );
    if (asked !== this.#asked || !decisions.length) return;
    put(this.#body, verdicts(decisions, layout, this.currency, this.#showRule));
    const wrong = decisions.filter(({ whose, correct }) => !whose && !correct);
    const lost = sum(wrong.map((decision) => decision.cost_cents));
    if (lost) {
      const { best, hint } = wrong.find((decision) => decision.cost_cents);
      const tag = hint.options[hint.rule?.option]?.correct && this.#ruleTag(hint);
      this.tip = [
        `Coach: that cost ${cost(lost, this.currency)}. Best: `,
        moveNodes(best),
        ".",
        tag,
      ];
      speak(
        `Coach: that cost ${cost(lost, this.currency)} on average. The best play: ${moveText(best)}.`,
      );
    }
    this.onChange();
  }

  /** The score is not worth a complaint: the next round brings it up to date. */
  async #drawScore() {
    const query = `source=tables&last=${LATEST}`;
    const path = `/trainer/games/${encodeURIComponent(this.game)}/progress?${query}`;
    const found = await get(path).catch(() => null);
    if (found) put(this.#score, score(found.total, this.game, "tables"));
  }
}
