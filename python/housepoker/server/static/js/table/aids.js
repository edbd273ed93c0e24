// The moves that the player left to the house, which a view does not tell from the player's own.

import { recall, remember } from "../ui/options.js";

const KEY = "housepoker.aids.1";
const KEPT = 600;

let notes = [];

function load() {
  const stored = recall(KEY, { notes }).notes;
  if (Array.isArray(stored)) notes = stored;
  return notes;
}

/** `turn` counts the player's decisions in the round; `aid` is the type of the move. */
export function noteAid(player, table, round, turn, aid) {
  notes = [{ player, table, round, turn, aid }, ...load().slice(0, KEPT - 1)];
  remember(KEY, { notes });
}

/** Returns a function from a turn to the aid that it had, if any. */
export function aidsIn(player, table, round) {
  const found = load().filter(
    (note) => note?.player === player && note.table === table && note.round === round,
  );
  return (turn) => found.find((note) => note.turn === turn)?.aid;
}
