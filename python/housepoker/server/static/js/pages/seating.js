import { api, post } from "../net/api.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";
import { complain, confirmed, toast } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const POLL_MS = 10_000;

/** Takes a seat, as a guest if need be, and goes there. */
export async function sit(path, body) {
  try {
    await session.ensure();
    location.hash = `#/table/${(await post(`${path}/seat`, body)).id}`;
  } catch (error) {
    complain(error);
  }
}

export const leave = (table) => api("DELETE", `/tables/${table}/seat`);

export const confirmLeaving = () =>
  confirmed(
    "Leave in mid-hand?",
    "Your cards will be finished for you, and paid as usual.",
    "Leave",
  );

/** An opener's answer finds the player on any page, but takes nobody away from a table. */
export function hearAdmission({ table, status }) {
  if (status !== "admitted") return toast("your request to join was refused");
  if (!location.hash.startsWith("#/table/")) return sit(`/tables/${table}`, {});
  return toast("you are admitted: sit down at the reserved table from its room", "news");
}

/** Calls `refresh` when seats or meters change. A visitor has no socket, and polls. */
export function followLobby(refresh, signal) {
  // A refresh that fails leaves the page as it was, until the next.
  const quietly = () => refresh().catch(() => {});
  const poll = setInterval(() => !session.player && !document.hidden && quietly(), POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
  socket.on("lobby", quietly, signal);
}

export const initial = (name, attributes) =>
  h("span.initial", { "aria-hidden": "true", ...attributes }, [...name][0]?.toUpperCase());
