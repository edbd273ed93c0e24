import { get } from "/static/js/net/api.js";
import { session } from "/static/js/net/session.js";
import { bar } from "/static/js/trainer/chart.js";
import { dial } from "/static/js/trainer/score.js";
import { h, put } from "/static/js/ui/dom.js";
import { plural, sum } from "/static/js/ui/format.js";

const share = ({ correct, answers }) => correct / answers;
const line = (name, score) =>
  h("li", null, name, bar("good", share(score), `${score.correct} of ${score.answers}`));

/** The account's score for each rule of a house way, and for calling and paying. */
export class Scores {
  node = h("section.panel.scores", { hidden: true });

  constructor(practise) {
    this.practise = practise;
  }

  async load(way) {
    const path = `/coach/drill/scores?way=${encodeURIComponent(way.name)}`;
    const { rules, steps } = session.player ? await get(path) : { rules: [], steps: [] };
    const [correct, decisions] = ["correct", "answers"].map((key) => sum(rules.map((r) => r[key])));
    this.node.hidden = !decisions;
    if (!decisions) return;
    const met = `${rules.length} of ${plural(way.rules.length, "rule")} met`;
    const link = ({ name }) =>
      h("button.link", { onclick: () => this.practise(name), title: "Drill this rule" }, name);
    put(
      this.node,
      h("h2", null, "Your scores"),
      h(
        ".score",
        null,
        dial({ correct, decisions }),
        h(
          "span",
          null,
          `${correct} of ${plural(decisions, "hand")} set right`,
          h("small", null, met),
        ),
      ),
      h(
        "ul",
        null,
        steps.map((step) => line(h("span", null, step.name), step)),
        rules.toSorted((a, b) => share(a) - share(b)).map((rule) => line(link(rule), rule)),
      ),
    );
  }
}
