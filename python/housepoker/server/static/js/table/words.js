// What the dealer says: on the cloth, beside the table, and to screen readers.

import { cardNames } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { money, sum, tone, words } from "../ui/format.js";
import { choiceOf, handInPlay, ownSeat } from "./commands.js";

const LONGEST_LINE = 90;

export const ownHands = (round) => round?.hands.filter((hand) => hand.yours) ?? [];
export const ownNet = (round) => sum(ownHands(round).map((hand) => hand.net_cents ?? 0));

/** The announcements that are not about the round: the bank, the jackpot, a void's reason. */
const notices = (view) => view.announcements.slice(view.round?.announcements.length ?? 0);

function awaited(view) {
  const names = view.seats
    .filter(({ seat }) => view.waiting.seats.includes(seat))
    .map(({ name }) => name);
  return names.length > 2
    ? `Waiting for ${names.length} players.`
    : names.length
      ? `Waiting for ${names.join(" and ")}.`
      : "";
}

function prompt(view) {
  if (view.family !== "stud")
    return `${view.round.banker === view.you.seat ? "You are the banker. " : ""}Choose two cards for the front.`;
  return choiceOf(view, "exchange")
    ? "Fold, raise, or tap a card to exchange it."
    : "Fold or raise?";
}

/** Why the main bet went as it did, if that fits on the cloth. The side panel has it anyway. */
function briefReason(round) {
  const results = ownHands(round)[0]?.results ?? [];
  const reason = results.find(({ wager }) => wager === "ante" || wager === "bank")?.reason;
  return reason?.length <= LONGEST_LINE ? reason : "";
}

/** A headline, a line below it, and perhaps a tone. */
export function caption(view, round) {
  const notice = notices(view).at(-1);
  const seat = ownSeat(view);
  const said = round?.announcements ?? [];
  if (round?.status === "in_play") {
    if (!handInPlay(view))
      return [awaited(view), seat?.status === "out" ? "You are in from the next round." : ""];
    return [said.findLast((line) => /you have/i.test(line)), prompt(view)];
  }
  if (view.bank?.open && view.bank.seat === seat?.seat) {
    // With nobody else to wait for, the offer comes together with the last round's result.
    const result = ownHands(round).length ? `${said.at(-1)} ` : "";
    return [`${result}Will you take the bank?`, notice, "offer"];
  }
  if (round && (ownHands(round).length || round.status === "void")) {
    const why = view.family === "stud" ? said.at(-2) : briefReason(round);
    const away = seat?.status === "out" ? "You sit out the next round." : why;
    return [said.at(-1), notice ?? away, tone(ownNet(round))];
  }
  if (view.bank?.open) return [notice, ""];
  if (!seat) return ["You are watching.", notice];
  if (seat.status !== "betting" || view.bank?.seat === seat.seat)
    return [awaited(view) || "You are sitting out.", notice];
  const choosing =
    view.boxes_per_seat > 1 && `Take up to ${view.boxes_per_seat} of the ${view.box_count} boxes.`;
  const how = seat.stakes.length
    ? "Deal when you are ready."
    : choosing || `Choose a chip, then tap ${view.wagers[0].label}.`;
  return ["Place your bets.", notice ?? how];
}

/** Everything that a listener needs, cards included. */
export function spoken(view) {
  const { round } = view;
  const known = (cards) => cards.filter(Boolean);
  const own = ownHands(round)
    .filter(({ held }) => known(held.cards).length)
    .map(({ held }) =>
      held.front
        ? `Your front: ${cardNames(held.front)}. Your back: ${cardNames(held.back)}.`
        : `Your cards: ${cardNames(held.cards)}.`,
    );
  const dealer = known(round?.dealer.cards ?? []);
  return [
    ...own,
    dealer.length > 0 && `The dealer shows ${cardNames(dealer)}.`,
    ...view.announcements,
  ].filter(Boolean);
}

/** Each of the player's wagers, with what it won or lost and why. */
export function resultList(round) {
  const hands = ownHands(round);
  const item = (hand, { wager, net_cents: net, reason }) =>
    h(
      "li",
      null,
      h(
        "strong",
        null,
        words(wager === "ante" && hand.held.cards.length > 5 ? "bet" : wager),
        hands.length > 1 && `, box ${hand.box}`,
      ),
      h(`span.figure.${tone(net)}`, null, money(net, hand.currency, { sign: true })),
      h("small", null, reason),
    );
  return h(
    "ul.results",
    null,
    hands.map((hand) => hand.results.map((result) => item(hand, result))),
  );
}
