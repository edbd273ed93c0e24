// Unaided accuracy and cost, over time and by kind of hand.

import { get } from "../net/api.js";
import { complain } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { plural, when } from "../ui/format.js";
import { dataTable } from "../ui/tables.js";
import { bar, ceiling, lineChart } from "./chart.js";
import { accuracy, reviewPage, stakes } from "./score.js";

const NOTES = {
  drill: "The drill deals close decisions only, so these are not the figures of ordinary play.",
  tables: "Every decision that you made at the tables by yourself.",
};
const PAGE = 200;

const cost = (tally) => tally.cost_per_hundred;
const share = ({ correct, decisions }) => correct / decisions;

function overTime(periods) {
  const ends = [periods[0], periods.at(-1)].map((period) => when(period.until_ms));
  const points = (value, text) =>
    periods.map((each) => ({ value: value(each), label: `${text(each)}, ${when(each.until_ms)}` }));
  const rows = periods.map((each) => [
    when(each.until_ms),
    each.decisions,
    accuracy(each),
    stakes(cost(each)),
  ]);
  return [
    h(
      ".charts",
      null,
      lineChart({
        title: "Accuracy",
        kind: "good",
        points: points(share, accuracy),
        top: 1,
        tick: (value) => `${100 * value}%`,
        ends,
      }),
      lineChart({
        title: "Stakes lost in 100 hands",
        kind: "bad",
        points: points(cost, (each) => stakes(cost(each))),
        top: ceiling(Math.max(...periods.map(cost))),
        tick: (value) => Number(value.toPrecision(2)),
        ends,
      }),
    ),
    h(
      "details",
      null,
      h(
        "summary",
        null,
        `Each point is about ${plural(periods.at(-1).decisions, "decision")}. See the figures`,
      ),
      dataTable(null, ["Until", ">Decisions", ">Right", ">Cost"], rows),
    ),
  ];
}

function byKind(kinds) {
  const dearest = Math.max(...kinds.map(cost));
  const row = (each) => [
    [each.kind, h("small", null, `${each.correct} of ${each.decisions}`)],
    bar("good", share(each), accuracy(each)),
    bar("bad", cost(each) / dearest, stakes(cost(each))),
  ];
  return dataTable(null, ["Hand", "Accuracy", "Lost in 100"], kinds.map(row));
}

function report({ total, periods, kinds }, source) {
  if (!total.decisions) {
    const where = source === "drill" ? "in the drill" : "at the tables";
    const text = `You have made no unaided decision ${where} in this game yet.`;
    return h(".panel.empty", null, h("p.quiet", null, text));
  }
  const figure = (value, label) => h("div", null, h("dt", null, label), h("dd", null, value));
  return [
    h(
      "dl.totals",
      null,
      figure(accuracy(total), "Unaided accuracy"),
      figure(stakes(cost(total)), "Stakes lost in 100 hands"),
      figure(total.decisions.toLocaleString("en-US"), "Decisions"),
    ),
    h("section.panel", null, h("h2", null, "Over time"), overTime(periods)),
    h("section.panel.by-kind", null, h("h2", null, "By kind of hand"), byKind(kinds)),
    h("p.quiet", null, `A cost is the exact average given up against best play. ${NOTES[source]}`),
  ];
}

export function progress(game, source, signal) {
  const node = h(".column.progress", { "aria-busy": "true" });
  async function draw() {
    const found = await get(`/trainer/games/${encodeURIComponent(game)}/progress?source=${source}`);
    redraw(node, found, () => report(found, source));
  }
  /** Goes back through the history until it meets a page that was reviewed before. */
  async function catchUp(before) {
    let fresh = false;
    const query = `limit=${PAGE}${before ? `&before=${before}` : ""}`;
    const each = ({ reviewed }) => reviewed && (fresh = true) && draw();
    const marks = await reviewPage(query, signal, each);
    if (fresh && marks?.next) await catchUp(marks.next);
  }
  draw()
    .then(() => source === "tables" && catchUp())
    .catch((error) => signal.aborted || complain(error))
    .finally(() => (node.ariaBusy = "false"));
  return node;
}
