// What this browser saw and sent before each deal: its own evidence for the fairness check.

import { recall, remember } from "../ui/options.js";
import { randomHex } from "./api.js";

const KEY = "housepoker.seeds.1";
const KEPT = 300;

let notes = [];

function load() {
  const stored = recall(KEY, { notes }).notes;
  if (Array.isArray(stored)) notes = stored;
  return notes;
}

export function noteOf(player, table, round) {
  return load().find(
    (note) => note?.player === player && note.table === table && note.round === round,
  );
}

/** This browser's seed for the coming round, drawn only once the server's hash is known. */
export function seedFor(player, { id: table, fairness: { round, commitment } }) {
  let note = noteOf(player, table, round);
  if (note?.commitment !== commitment) {
    note = { player, table, round, commitment, seed: randomHex(16) };
    notes = [note, ...notes.slice(0, KEPT - 1)];
    remember(KEY, { notes });
  }
  return note.seed;
}
