// Turns a command into the action to send. An illegal one is sent too: the table says why not.

import { choiceOf, handInPlay, ownSeat } from "./commands.js";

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

export function actionFor(view, command, { chip, box, picked }) {
  const holding = handInPlay(view);
  if (command === "bet") {
    const least = view.wagers[0].minimum_cents;
    const opening = chip < least && !ownSeat(view)?.stakes.length;
    return opening ? { type: "add_chip", cents: least, box } : chipAction(view, chip, "ante", box);
  }
  if (command === "exchange") {
    if (!holding) throw new Error("you hold no cards to exchange");
    if (!picked.length && choiceOf(view, command))
      throw new Error("first tap the card to exchange");
    return { type: command, card: picked[0] ?? holding.held.cards[0], box: holding.box };
  }
  if (command === "set_hand") {
    if (picked.length < 2)
      throw new Error(
        holding ? "first choose two cards for the front" : "you hold no cards to set",
      );
    return { type: command, front: picked };
  }
  return choiceOf(view, command)?.action ?? { type: command };
}

/** The choice that puts these cards in front, if that is legal. */
export const settingChoice = (view, front) =>
  view.choices.find(({ action }) => action.front?.every((card) => front.includes(card)));

export function isReady(view, command, picked) {
  if (command === "sit") return view.seats.length < view.seat_count;
  if (command === "refill") return true;
  if (command === "hint") return Boolean(handInPlay(view));
  if (command === "set_hand") return Boolean(settingChoice(view, picked));
  if (command === "exchange" && !picked.length) return false;
  return Boolean(choiceOf(view, command));
}
