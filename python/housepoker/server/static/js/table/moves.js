// Turns a command into the action to send. An illegal one is sent too: the table says why not.

import { plural } from "../ui/format.js";
import { choiceOf, choiceWith, handInPlay, moveOf, ownSeat } from "./commands.js";

/** The chosen chip, or the nearest that this wager takes. */
export function chipAction(view, chosen, wager, box) {
  const { chips_cents: chips } = view.wagers.find((offered) => offered.wager === wager);
  return {
    type: "add_chip",
    cents: chips.findLast((cents) => cents <= chosen) ?? chips[0],
    wager,
    box,
  };
}

/** The cards that an action picks. */
export const pickedBy = (layout, action) =>
  [action[moveOf(layout, action.type)?.pick_key] ?? []].flat().flatMap((cards) => cards.split(" "));

export function actionFor(view, type, { chip, box, picked }) {
  if (type === "bet") {
    const { wager, minimum_cents: least } = view.wagers[0];
    const opening = chip < least && !ownSeat(view)?.stakes.length;
    return opening ? { type: "add_chip", cents: least, box } : chipAction(view, chip, wager, box);
  }
  const { pick, pick_least: fewest, pick_key: key, label } = moveOf(view.layout, type) ?? {};
  if (!pick) return choiceOf(view, type)?.action ?? { type };
  const legal = choiceWith(view, type, picked);
  if (legal) return legal.action;
  const hand = handInPlay(view);
  if (!hand) throw new Error("you hold no cards to play");
  const least = fewest ?? pick;
  const cards = choiceOf(view, type) ? picked : hand.held.cards.slice(0, least);
  const wanted = `${fewest ? `${fewest} to ` : ""}${plural(pick, "card")}`;
  if (cards.length < least) throw new Error(`first tap ${wanted}, then ${label}`);
  return { type, [key]: cards.join(" ") };
}

export function isReady(view, { type, pick }, picked) {
  if (type === "sit") return view.seats.length < view.seat_count;
  if (type === "refill" || type === "hint") return true;
  return Boolean(pick ? choiceWith(view, type, picked) : choiceOf(view, type));
}
