import { session } from "./net/session.js";
import { socket } from "./net/socket.js";
import { closeDialog } from "./ui/dialog.js";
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
  [/^cash$/, "./pages/cash.js"],
  [/^drill$/, "./pages/drill.js"],
  [/^operator$/, "./pages/operator.js"],
];

let visit = new AbortController();

async function build(path, signal) {
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) throw new Error("there is no such page");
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
  const page = await build(location.hash.replace(/^#\/?/, ""), signal).catch((error) =>
    failure(error, signal),
  );
  if (signal.aborted) return;
  document.title = `${page.title} · housepoker`;
  put(document.getElementById("app"), page.node);
  scrollTo(0, 0);
  page.node.querySelector("h1").focus({ preventScroll: true });
}

socket.on("admission", hearAdmission);
addEventListener("hashchange", show);
addEventListener("account", show);
show();
