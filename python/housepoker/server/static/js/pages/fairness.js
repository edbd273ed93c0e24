// A second verifier of docs/protocol.md. It takes the server's word for nothing that it can work out.

import { range } from "../ui/dom.js";
import { fromHex, sha256, toHex } from "../ui/sha256.js";

const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));

export function shuffle(seed, size) {
  const cards = [...DECK, "Jk"].slice(0, size);
  let place = 0;
  for (let counter = 0; place < size; counter++) {
    const block = new Uint8Array([...seed, 0, 0, 0, 0]);
    new DataView(block.buffer).setUint32(seed.length, counter);
    for (const byte of sha256(block)) {
      const left = size - place;
      if (left === 0 || byte >= 256 - (256 % left)) continue;
      const other = place + (byte % left);
      [cards[place], cards[other]] = [cards[other], cards[place]];
      place++;
    }
  }
  return cards;
}

function deckSeed({ server_seed: server, client_seeds: clients }) {
  const seats = [...clients]
    .sort((a, b) => a.seat - b.seat)
    .map(({ seat, seed }) => `${seat}:${seed}`);
  return sha256(new TextEncoder().encode(["housepoker-deal-1", server, ...seats, ""].join("\n")));
}

/** Whether the deck deals every card that the player saw in this round. */
function dealsRound(deck, layout, round) {
  const sizes = [...round.hands.map(() => layout.hand_cards), layout.dealer_cards];
  const dealt = sizes.map(() => []);
  for (const turn of range(Math.max(...sizes)))
    sizes.forEach((size, place) => turn < size && dealt[place].push(deck.shift()));
  const board = deck.splice(0, layout.board_cards);
  const draws = round.moves.map(({ box }, at) => ({ box, cards: deck.splice(0, round.draws[at]) }));

  const same = (a, b) => [...a].sort().join() === [...b].sort().join();
  const handHolds = ({ box, dealt: first, held }, position) => {
    const cards = dealt[position];
    if (first && first.join() !== cards.join()) return false;
    if (!held.cards.every(Boolean)) return true;
    const drawn = draws.flatMap((draw) => (draw.box === box ? draw.cards : []));
    const gained = held.cards.filter((card) => !cards.includes(card));
    return same(gained, drawn) && new Set(held.cards).size === cards.length;
  };
  // A dealer who shows every card has arranged them first.
  const [dealer, shows] = [dealt.at(-1), layout.dealer_shows];
  const upcards = shows < dealer.length ? range(shows).map((place) => -1 - place) : [];
  return (
    same(dealer, round.dealer.cards) &&
    upcards.every((place) => dealer.at(place) === round.dealer.cards.at(place)) &&
    board.every((card, place) => (round.board.cards[place] ?? card) === card) &&
    round.hands.every(handHolds)
  );
}

/** `note` is what this browser saw and sent before the deal, if it was there. */
export function checkDeal(exported, { layout, round, commitment }, note) {
  const hash = toHex(sha256(fromHex(exported.server_seed)));
  const seed = deckSeed(exported);
  const seat = round.hands.find((hand) => hand.yours).seat;
  const published = note
    ? "that this browser saw before you bet"
    : "on record (this browser did not see it before the deal)";
  return [
    {
      passed: hash === commitment && hash === (note?.commitment ?? commitment),
      claim: `The server's seed has the hash ${published}.`,
      evidence: hash,
    },
    note && {
      passed: exported.client_seeds.some(
        (client) => client.seat === seat && client.seed === note.seed,
      ),
      claim: "The seed that this browser drew went into the shuffle.",
      evidence: note.seed,
    },
    {
      passed: dealsRound(shuffle(seed, layout.deck_size), layout, round),
      claim: "Shuffling with those seeds deals the very cards that you saw.",
      evidence: toHex(seed),
    },
  ].filter(Boolean);
}
