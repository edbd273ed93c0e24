import { post } from "../net/api.js";
import { h } from "../ui/dom.js";

/** Rounded down, so that 100% means no mistake. */
export const accuracy = ({ correct, decisions }) => `${Math.floor((100 * correct) / decisions)}%`;

export const stakes = (cost) =>
  cost > 0 && cost < 0.005 ? "under 0.01" : cost.toFixed(cost < 10 ? 2 : cost < 100 ? 1 : 0);

export const dial = (tally) =>
  h("strong.dial", { "--left": tally.correct / tally.decisions }, accuracy(tally));

/** The content of a `.score`, for a tally of the latest unaided decisions. */
export function score(tally, game, source) {
  const { correct, decisions, cost_per_hundred: cost } = tally;
  const lost = cost ? `${stakes(cost)} stakes per 100 hands` : "No mistakes";
  const href = `#/trainer/${encodeURIComponent(game)}/${source}`;
  return (
    decisions > 0 && [
      dial(tally),
      h("span", null, `Right in ${correct} of ${decisions}`, h("small", null, lost)),
      h("a.link", { href }, "Progress"),
    ]
  );
}

/** Has the server go over a page of the history; `each` hears every answer on the way. */
export async function reviewPage(query, signal, each) {
  for (;;) {
    const marks = await post(`/trainer/reviews?${query}`);
    if (signal.aborted) return null;
    await each(marks);
    if (marks.rounds.every(({ mistakes }) => mistakes !== null)) return marks;
  }
}
