import { grouped } from "../table/hand.js";
import { marksOf, opposingMarks, otherBanker } from "../table/showdown.js";
import { cardName, cardNames } from "../ui/cards.js";
import { range } from "../ui/dom.js";
import { plural } from "../ui/format.js";

function told({ groups, commands }, hand, { decision, cards, absent }, drew) {
  const the = (some) => some.map((card) => `the ${cardName(card)}`).join(" and ");
  const drawn = hand.held.cards.filter((card) => !hand.dealt?.includes(card));
  const target = groups.find(({ group }) => commands.some((move) => move.pick_group === group));
  const seen = drew ? `${the(cards)} for ${the(drawn)}` : `${the(cards)} ${target?.place ?? ""}`;
  const what = [decision.replaceAll("_", " "), cards.length ? seen : drew && plural(drew, "card")];
  const who = hand.yours ? "You" : `${hand.player_name}:`;
  return `${[who, ...what, absent && "(played by the house)"].filter(Boolean).join(" ")}.`;
}

/**
 * A finished round as steps, each with its words and what then lay in every place: the players'
 * hands in order, the dealer's, and the board.
 */
export function replaySteps(layout, round) {
  const { hands, dealer, board, moves, draws } = round;
  const [DEALER, BOARD] = [hands.length, hands.length + 1];
  const sizes = [...hands.map(() => layout.hand_cards), layout.dealer_cards];
  const lying = [
    ...sizes.map((size) => ({ groups: grouped(layout, null, size) })),
    { groups: [{ group: "board", size: layout.board_cards, cards: [] }] },
  ];
  const steps = [];
  const step = (text) => steps.push({ text, places: structuredClone(lying) });
  const show = (place, held, marks) =>
    (lying[place] = { groups: grouped(layout, held, sizes[place], { apart: true }), marks });

  step("The bets are placed.");
  for (const turn of range(Math.max(...sizes))) {
    hands.forEach((hand, place) => {
      if (turn >= sizes[place]) return;
      const card = hand.dealt?.[turn] ?? null;
      const whom = hand.yours ? "you" : hand.player_name;
      lying[place].groups[0].cards.push(card);
      step(card ? `You get the ${cardName(card)}.` : `A card for ${whom}.`);
    });
    if (turn >= sizes[DEALER]) continue;
    const upcard = turn >= sizes[DEALER] - layout.dealer_shows ? dealer.cards[turn] : null;
    lying[DEALER].groups[0].cards.push(upcard);
    step(upcard ? `The dealer shows the ${cardName(upcard)}.` : "A card for the dealer.");
  }

  function turnBoard(count) {
    const [shared] = lying[BOARD].groups;
    const turned = board?.cards.slice(shared.cards.filter(Boolean).length, count).filter(Boolean);
    shared.cards = board?.cards.map((card, place) => (place < count ? card : null)) ?? [];
    if (turned?.length) step(`For everyone: ${cardNames(turned)}.`);
  }

  moves.forEach((move, index) => {
    const place = hands.findIndex((hand) => hand.box === move.box);
    // A draw does not end a hand's turn; every other move takes it to the next street.
    const street = moves.filter(({ box }, at) => at < index && box === move.box && !draws[at]);
    turnBoard(layout.streets[street.length]);
    if (move.cards.length) show(place, hands[place].held);
    step(told(layout, hands[place], move, draws[index]));
  });

  if (round.status === "void") {
    step(round.announcements.join(" "));
    return steps;
  }
  turnBoard(layout.board_cards);
  show(DEALER, dealer, otherBanker(round) ? [] : opposingMarks(round));
  hands.forEach((hand, place) => {
    const opposes = hand === otherBanker(round);
    show(place, hand.held, opposes ? opposingMarks(round) : marksOf(hand));
  });
  step(round.announcements.slice(0, -1).join(" "));
  step(round.announcements.at(-1));
  return steps;
}
