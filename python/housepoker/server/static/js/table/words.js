// What the dealer says beside the table, and to screen readers.

import { cardNames } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { money, tone, words } from "../ui/format.js";
import { opponentAt, ownHands } from "./showdown.js";

/** The announcements that are not about the round: the bank, the jackpot, a void's reason. */
export const notices = (view) => view.announcements.slice(view.round?.announcements.length ?? 0);

export const wagerLabel = ({ spots }, wager) =>
  spots.find((spot) => spot.wager === wager)?.label ?? words(wager);

/** Everything that a listener needs, cards included. */
export function spoken({ view, notice }) {
  const { round, layout } = view;
  const shown = (start, cards = []) =>
    cards.some(Boolean) && `${start} ${cardNames(cards.filter(Boolean))}.`;
  const label = (key) => layout.groups.find(({ group }) => group === key).label.toLowerCase();
  const own = ownHands(round).flatMap(({ held }) =>
    held.groups.length > 1
      ? held.groups.map(({ group, cards }) => shown(`Your ${label(group)}:`, cards))
      : [shown("Your cards:", held.cards)],
  );
  return [
    ...own,
    shown("The shared cards:", round?.board?.cards),
    shown("The dealer shows", round?.dealer.cards),
    ...view.announcements,
    view.warning,
    notice,
  ].filter(Boolean);
}

/** Each of the player's wagers, with what it won or lost and why. */
export function resultList(layout, round) {
  const hands = ownHands(round);
  const label = (hand, wager, place) =>
    wager === "bank" && round.status === "settled"
      ? `Against ${opponentAt(round, hand, place)?.player_name ?? "the dealer"}`
      : wagerLabel(layout, wager);
  const item = (hand, { wager, net_cents: net, reason }, place) =>
    h(
      "li",
      null,
      h("strong", null, label(hand, wager, place), hands.length > 1 && `, box ${hand.box}`),
      h(`span.figure.${tone(net)}`, null, money(net, hand.currency, { sign: true })),
      h("small", null, reason),
    );
  return h(
    "ul.results",
    null,
    hands.map((hand) => hand.results.map((result, place) => item(hand, result, place))),
  );
}
