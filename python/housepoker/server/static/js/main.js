import { session } from "./net/session.js";
import { socket } from "./net/socket.js";
import { clearToast, closeDialog, toast } from "./ui/dialog.js";
import { h, put } from "./ui/dom.js";
import { sentence } from "./ui/format.js";
import { frame } from "./pages/frame.js";
import { hearAdmission } from "./pages/seating.js";

// A page's module loads on its first visit. Its default export takes the path's parts, and a
// signal that is aborted when the player goes elsewhere; it returns the page's title and node.
const ROUTES = [
  [/^$/, "./pages/lobby.js"],
  [/^rooms\/([^/]+)\/(\d+)\/(\d+)$/, "./pages/room.js"],
  [/^table\/(\d+)$/, "./table/page.js"],
  [/^history$/, "./pages/history.js"],
  [/^history\/(\d+)\/(\d+)$/, "./pages/replay.js"],
  [/^trainer\/?([^/]*)\/?(drill|tables|)$/, "./trainer/page.js"],
  [/^cash$/, "./pages/cash.js"],
  [/^operator$/, "./pages/operator.js"],
];

const CHOOSING_A_TABLE = /^(rooms\/|$)/;

let visit = new AbortController();
let shown = null;

/** A page that a game's family brings, with its own script and styles. */
async function addedPage(path, signal) {
  await session.refresh();
  const added = session.pages.find((page) => page.path === path);
  if (!added) throw new Error("there is no such page");
  const link = h("link", { rel: "stylesheet", href: added.style });
  const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
  document.head.append(link);
  signal.addEventListener("abort", () => link.remove());
  const [page] = await Promise.all([import(added.script), styled]);
  return page.default(signal);
}

async function build(path, signal) {
  const left = shown;
  shown = null;
  if (CHOOSING_A_TABLE.test(path)) await left?.goBack?.();
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) return addedPage(path, signal);
  const [pattern, file] = route;
  const [page] = await Promise.all([import(file), session.refresh()]);
  return page.default(signal, ...pattern.exec(path).slice(1).map(decodeURIComponent));
}

function failure(error, signal) {
  const way = h(
    ".row",
    null,
    h("a.button.gold", { href: "#/" }, "To the lobby"),
    h("button.button", { onclick: () => location.reload() }, "Try again"),
  );
  return frame(
    signal,
    "Not available",
    h(".panel.empty", null, h("p", null, sentence(error.message)), way),
  );
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialog();
  clearToast();
  const page = await build(location.hash.replace(/^#\/?/, ""), signal).catch((error) =>
    failure(error, signal),
  );
  if (signal.aborted) return;
  shown = page;
  document.title = `${page.title} · housepoker`;
  put(document.getElementById("app"), page.node);
  scrollTo(0, 0);
  page.node.querySelector("h1").focus({ preventScroll: true });
}

socket.on("admission", hearAdmission);
// At the table itself, the cloth says it.
socket.on(
  "notice",
  ({ table, text }) => location.hash === `#/table/${table}` || toast(text, "news"),
);
addEventListener("hashchange", show);
addEventListener("account", show);
show();
