import { get } from "../net/api.js";
import { session } from "../net/session.js";
import { frame } from "../pages/frame.js";
import { h, put } from "../ui/dom.js";
import { recall, remember } from "../ui/options.js";
import { menu } from "./controls.js";
import { Practice } from "./practice.js";
import { progress } from "./progress.js";

const KEY = "housepoker.trainer.1";
const VIEWS = { "": "Practise", drill: "Drill progress", tables: "Table progress" };
/** The arrow keys pass through games that are not wanted. */
const SETTLE_MS = 250;

export default async function trainer(signal, named, view) {
  const [{ games }] = await Promise.all([get("/trainer/games"), session.ensure()]);
  const hosted = (name) => games.find((game) => game.name === name)?.name;
  const first = named ? hosted(named) : (hosted(recall(KEY, { game: "" }).game) ?? games[0]?.name);
  if (!first) throw new Error("the coach knows no such game here");
  const [body, tabs] = [h("div"), h(".segments", { role: "group", "aria-label": "View" })];
  let [shown, settling] = [new AbortController(), 0];

  function show(game) {
    if (signal.aborted) return;
    shown.abort();
    shown = new AbortController();
    const href = (path) => `#/trainer/${encodeURIComponent(game)}${path && `/${path}`}`;
    history.replaceState(null, "", href(view));
    remember(KEY, { game });
    const tab = ([path, text]) =>
      h("a", { href: href(path), "aria-current": path === view && "page" }, text);
    put(tabs, Object.entries(VIEWS).map(tab));
    put(body, view ? progress(game, view, shown.signal) : new Practice(game, shown.signal).node);
  }
  function choose(game) {
    clearTimeout(settling);
    settling = setTimeout(show, SETTLE_MS, game);
  }
  signal.addEventListener("abort", () => shown.abort());
  show(first);

  const titles = games.map(({ name, title }) => [name, title]);
  const heading = {
    title: "Trainer",
    note: "Close decisions, with no bets and no clock. Your mistakes come back until you know them.",
    tools: h(".trainer-tools", null, menu("Game", "game", titles, first, choose), tabs),
  };
  return frame(signal, heading, body);
}
