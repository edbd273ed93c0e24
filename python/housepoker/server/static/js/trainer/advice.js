// A hint in words, for the table's coach, the replay and the trainer alike.

import { moveOf } from "../table/commands.js";
import { pickedBy } from "../table/moves.js";
import { cardNames, cardTag, sorted } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { capital, percent, sentence, tone } from "../ui/format.js";

const SHOWN_OPTIONS = 4;
export const TOO_LITTLE = "too little to be worth learning";

/** A move as a verb and the cards that it picks. */
export function parts(layout, { action, label }) {
  const cards = sorted(pickedBy(layout, action));
  if (!cards.length) return [capital(label), cards];
  const move = moveOf(layout, action.type);
  return [(layout.groups.find(({ group }) => group === move.pick_group) ?? move).label, cards];
}
export const moveNodes = ([verb, cards]) => [verb, cards.map((card) => [" ", cardTag(card)])];
export const moveText = ([verb, cards]) => `${verb} ${cardNames(cards)}`.trim();

/** A real cost must never read as nothing. */
export const ofStake = (share) =>
  `${share < 0.0001 ? "under 0.01%" : percent(share, share < 0.1 ? 2 : 0)} of the stake`;

export const ruleName = ({ number }) => (number ? `Rule ${number}` : "Card");

/** The best few moves, and any other that the card, the house or the player makes. */
export function ranking(layout, { options, rule }, worth, chosen = null) {
  const row = (option, rank) => {
    const tags = [rank === chosen && "yours", option.tag];
    if (rank > 0 && rank === rule?.option) tags.push("card");
    const said = tags.filter(Boolean).join(", ");
    return (
      (rank < SHOWN_OPTIONS || said) &&
      h(
        "li",
        null,
        h("span", null, moveNodes(parts(layout, option)), said && h("small", null, ` ${said}`)),
        h(`span.figure.${tone(option.ev)}`, null, worth(option)),
      )
    );
  };
  return h("ol.ranking", null, options.map(row));
}

/** How the best move compares with the card's or, where those agree, with the next best. */
export function remark(layout, { options, rule }, say = moveNodes) {
  const [best, second] = options;
  const [carded, move] = [options[rule?.option], (option) => say(parts(layout, option))];
  const gap = (option) => ofStake(best.ev - option.ev);
  if (carded?.ev < best.ev) {
    return carded.correct
      ? [move(best), ` is better by only ${gap(carded)}: ${TOO_LITTLE}.`]
      : ["This hand is an exception: ", move(best), ` is better by ${gap(carded)}.`];
  }
  const near = second?.correct && second.ev < best.ev;
  return near ? [move(second), ` is worse by only ${gap(second)}: ${TOO_LITTLE}.`] : null;
}

export const ruleText = (rule) =>
  `${ruleName(rule)}: ${sentence(rule.when)} ${sentence(rule.play)}`;

/** The rule behind a hint. `openCard` takes its number. */
export function ruleNote(layout, hint, openCard) {
  const { rule } = hint;
  const said = remark(layout, hint);
  const name = rule && { onclick: () => openCard(rule.number), title: "See it on the card" };
  return [
    rule &&
      h(
        "p.rule-note",
        null,
        h("button.rule-tag", name, ruleName(rule)),
        ` ${sentence(rule.when)} `,
        h("b", null, sentence(rule.play)),
      ),
    said && h("p.remark", null, said),
  ];
}

export const spokenRule = (layout, hint) =>
  [hint.rule && ruleText(hint.rule), remark(layout, hint, moveText)?.join("")]
    .filter(Boolean)
    .join(" ");
