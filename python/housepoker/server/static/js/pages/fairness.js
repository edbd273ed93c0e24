// A second verifier of docs/protocol.md. It takes the server's word for nothing that it can work out.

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
function dealsRound(deck, round, size) {
  const around = round.hands.length + 1;
  const dealt = (position) =>
    deck.slice(0, size * around).filter((_, index) => index % around === position);
  const same = (a, b) => [...a].sort().join() === [...b].sort().join();
  const draws = round.moves.filter(({ decision }) => decision === "exchange").map(({ box }) => box);
  const handHolds = ({ box, dealt: first, held }, position) => {
    const cards = dealt(position);
    if (first && first.join() !== cards.join()) return false;
    if (!held.cards.every(Boolean)) return true;
    const drawn = draws.includes(box) ? [deck[size * around + draws.indexOf(box)]] : [];
    return (
      same(
        held.cards.filter((card) => !cards.includes(card)),
        drawn,
      ) && new Set(held.cards).size === size
    );
  };
  const dealer = dealt(around - 1);
  const upcard = size > 5 || dealer.at(-1) === round.dealer.cards.at(-1);
  return same(dealer, round.dealer.cards) && upcard && round.hands.every(handHolds);
}

/** `note` is what this browser saw and sent before the deal, if it was there. */
export function checkDeal(exported, { round, commitment }, note) {
  const hash = toHex(sha256(fromHex(exported.server_seed)));
  const size = round.dealer.cards.length;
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
      passed: dealsRound(shuffle(seed, size === 5 ? 52 : 53), round, size),
      claim: "Shuffling with those seeds deals the very cards that you saw.",
      evidence: toHex(seed),
    },
  ].filter(Boolean);
}
