// Whose hand stands against whose in a round, and how each group of it fared.

import { sum } from "../ui/format.js";

export const OPPOSITE = { win: "loss", loss: "win", push: "push" };

export const ownHands = (round) => round?.hands.filter((hand) => hand.yours) ?? [];
export const ownNet = (round) => sum(ownHands(round).map((hand) => hand.net_cents ?? 0));
export const ownMoves = (round) =>
  round.moves.filter((move) => ownHands(round).some((hand) => hand.box === move.box));

/** The hand of another player who banks, and so takes the dealer's place. */
export const otherBanker = (round) =>
  round?.hands.find((hand) => hand.seat === round.banker && !hand.yours);

/** How each group fared. A banker's hand meets every other, and is marked against the dealer's. */
export const marksOf = ({ comparisons, deciding, folded, held }) =>
  folded
    ? [{ group: held.groups[0].group, result: "fold" }]
    : comparisons.map((comparison) => ({ ...comparison, deciding }));

/** A banker's results are against the dealer, and then against each other hand in turn. */
export const opponentAt = (round, banker, place) =>
  round.hands.filter((hand) => hand !== banker)[place - 1];

/** The marks of the hand across the table: the opposite of the player's, where those agree. */
export function opposingMarks(round) {
  const all = ownHands(round)
    .filter((hand) => !hand.folded)
    .flatMap(marksOf);
  return all.map((mark) => {
    const agreed = all.every(({ group, result }) => group !== mark.group || result === mark.result);
    const result = round.unqualified ? "unqualified" : agreed ? OPPOSITE[mark.result] : null;
    return { ...mark, result };
  });
}
