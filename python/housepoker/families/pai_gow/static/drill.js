import { get, post } from "/static/js/net/api.js";
import { Hand, arranged } from "/static/js/table/hand.js";
import { Picker } from "/static/js/table/picker.js";
import { cardNames, sorted } from "/static/js/ui/cards.js";
import { complain, openDialog, speak } from "/static/js/ui/dialog.js";
import { h, put } from "/static/js/ui/dom.js";
import { capital, plural } from "/static/js/ui/format.js";
import { once, select } from "/static/js/ui/forms.js";
import { turnOver } from "/static/js/ui/motion.js";
import { options, recall, remember } from "/static/js/ui/options.js";
import { play } from "/static/js/ui/sound.js";
import { ruleSections } from "/static/js/ui/tables.js";
import { frame } from "/static/js/pages/frame.js";

const KEY = "housepoker.drill.1";
const GROUPS = [
  { group: "back", label: "Back", size: 5 },
  { group: "front", label: "Front", size: 2 },
];
const DEALS = [
  ["rules", "Spread over the rules"],
  ["random", "As a deck deals them"],
];

class Drill {
  #narration = h("p.narration");
  #button = h("button.button.gold", { onclick: once(() => this.#advance()) });
  #answer = h(".column", { role: "status" });
  #score = h(".score");
  #picker = new Picker(() => this.#draw());
  #hand = new Hand("The hand to set", "own", (card) => this.#judged || this.#picker.toggle(card));
  #deal = null;
  #judged = null;
  #waiting = false;
  #tally = { hands: 0, right: 0, streak: 0 };

  constructor(ways, signal) {
    this.ways = ways;
    this.settings = recall(KEY, { way: ways[0].name, deal: DEALS[0][0] });
    if (!this.#way) this.settings.way = ways[0].name;
    this.#picker.attach(this.#hand);
    const rules = () =>
      openDialog("The house way", ruleSections([this.#way.section])).classList.add("wide");
    this.node = h(
      ".split.drill",
      null,
      h(
        ".column",
        null,
        h(".baize", { "data-cloth": "red" }, this.#narration, this.#hand.node, this.#button),
        h(
          ".row.settings",
          null,
          this.#setting(
            "House way",
            "way",
            ways.map(({ name, title }) => [name, title]),
          ),
          this.#setting("Hands", "deal", DEALS),
          h("button.link", { onclick: rules }, "Read the whole house way"),
        ),
      ),
      h("section.panel", null, h("h2", null, "The rule"), this.#answer, this.#score),
    );
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  get #way() {
    return this.ways.find(({ name }) => name === this.settings.way);
  }

  get #named() {
    return this.#deal.settings.find(({ front }) =>
      front.every((card) => this.#picker.chosen.includes(card)),
    );
  }

  #setting(label, name, choices) {
    const onchange = (event) => {
      this.settings[name] = event.target.value;
      remember(KEY, this.settings);
      this.next().catch(complain);
    };
    const node = select(label, name, choices, { onchange });
    node.lastChild.value = this.settings[name];
    return node;
  }

  #key(event) {
    const plain =
      options.letterKeys && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (!plain || event.target.closest("select, dialog")) return;
    if (/^[1-7]$/.test(event.key) && !this.#judged)
      this.#picker.toggle(this.#picker.cards[event.key - 1]);
    if (event.key.toUpperCase() === "S") this.#advance();
  }

  async #advance() {
    if (this.#waiting) return;
    this.#waiting = true;
    await (this.#judged ? this.next() : this.#judge()).catch(complain);
    this.#waiting = false;
  }

  async next() {
    this.#deal = await post("/coach/drill/hands", this.settings);
    this.#judged = null;
    this.#picker.offer(this.#deal.cards, 2);
    this.#hand.draw([]);
    put(
      this.#answer,
      h("p.quiet", null, "Set the hand, and the rule that decides it is shown here."),
    );
    this.#draw().added.forEach((card, index) => turnOver(card, index * 50));
    speak(`Set ${cardNames(this.#picker.cards)}.`);
  }

  #draw() {
    const named = this.#named;
    const groups = arranged(GROUPS, "front", this.#picker, named?.groups);
    const changes = this.#hand.draw(groups, { arranging: true });
    this.#hand.offer(!this.#judged, this.#picker.chosen);
    this.#hand.name(groups);
    this.#hand.node.classList.toggle("foul", Boolean(named?.foul));
    const outcome = this.#judged && (this.#judged.correct ? "Right." : "Not the house way.");
    this.#narration.textContent =
      outcome ?? (named?.foul ? `Foul. ${named.foul}` : "Which two cards go in front?");
    this.#button.textContent = this.#judged ? "Next hand" : "Set hand";
    return changes;
  }

  async #judge() {
    if (!this.#named) throw new Error("first choose two cards for the front");
    const { cards } = this.#deal;
    const judged = await post("/coach/drill/answers", {
      way: this.settings.way,
      cards,
      front: this.#picker.chosen,
    });
    if (cards !== this.#deal.cards) return;
    this.#judged = judged;
    const { hands, right, streak } = this.#tally;
    const tally = {
      hands: hands + 1,
      right: right + judged.correct,
      streak: judged.correct ? streak + 1 : 0,
    };
    this.#tally = tally;
    const model = new Hand("The house way's setting", "model");
    const groups = GROUPS.map(({ group }) => ({
      group,
      cards: sorted(judged[group]),
      name: judged[`${group}_name`],
    }));
    model.draw(groups);
    model.name(groups);
    put(
      this.#answer,
      h(
        `p.verdict.${judged.correct ? "right" : "wrong"}`,
        null,
        judged.correct ? "You set it the house way." : "The house sets it otherwise.",
      ),
      h("p.rule", null, `Rule ${judged.rule.number}: ${judged.rule.name}`),
      h("p.quiet", null, `${capital(judged.rule.holding)}. In front: ${judged.rule.front}.`),
      model.node,
    );
    put(
      this.#score,
      h(
        "strong.dial",
        { "--left": tally.right / tally.hands },
        `${Math.floor((100 * tally.right) / tally.hands)}%`,
      ),
      h(
        "span",
        null,
        `${tally.right} of ${plural(tally.hands, "hand")} right`,
        h("small", null, `${tally.streak} in a row`),
      ),
    );
    play(judged.correct ? "win" : "loss");
    this.#draw();
  }
}

export default async function drillPage(signal) {
  const drill = new Drill((await get("/coach/drill/ways")).ways, signal);
  await drill.next();
  const note =
    "Set Pai Gow hands as the house would: tap or drag two cards to the front, or use keys 1 to 7 and S.";
  return frame(signal, { title: "Dealers' drill", note }, drill.node);
}
