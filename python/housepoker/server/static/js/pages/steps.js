import { cardName, cardNames, sorted } from "../ui/cards.js";
import { range } from "../ui/dom.js";

/** A finished round as steps, each with its words and every hand as it then lay, the dealer's last. */
export function replaySteps(round) {
  const { hands, dealer, moves } = round;
  const size = dealer.cards.length;
  const lying = range(hands.length + 1).map(() => ({ back: [], front: [], names: [] }));
  const steps = [];
  const step = (text) => steps.push({ text, hands: structuredClone(lying) });
  const shown = (held) => ({
    back: held.back ? sorted(held.back) : held.cards,
    front: held.front ?? [],
    names: [held.back_name ?? held.name, held.front_name],
  });

  step("The bets are placed.");
  for (const turn of range(size)) {
    hands.forEach((hand, place) => {
      const card = hand.dealt?.[turn] ?? null;
      lying[place].back.push(card);
      step(
        card
          ? `You get the ${cardName(card)}.`
          : `A card for ${hand.yours ? "you" : hand.player_name}.`,
      );
    });
    const upcard = size === 5 && turn === 4 ? dealer.cards[turn] : null;
    lying.at(-1).back.push(upcard);
    step(upcard ? `The dealer shows the ${cardName(upcard)}.` : "A card for the dealer.");
  }

  for (const { box, decision, cards, absent } of moves) {
    const place = hands.findIndex((hand) => hand.box === box);
    const hand = hands[place];
    if (hand.yours) lying[place] = shown(hand.held);
    const drawn = hand.held.cards.find((card) => !hand.dealt?.includes(card));
    const detail = !cards.length
      ? ({ exchange: " a card", set: " the hand" }[decision] ?? "")
      : decision === "set"
        ? ` ${cardNames(cards)} in front`
        : ` the ${cardName(cards[0])} for the ${cardName(drawn)}`;
    const who = hand.yours ? `You ${decision}` : `${hand.player_name} ${decision}s`;
    step(`${who}${detail}${absent ? " (played by the house)" : ""}.`);
  }

  if (round.status === "void") {
    step(round.announcements.join(" "));
    return steps;
  }
  lying[hands.length] = shown(dealer);
  step(round.announcements.at(-2));
  hands.forEach((hand, place) => (lying[place] = shown(hand.held)));
  step(round.announcements.at(-1));
  return steps;
}
