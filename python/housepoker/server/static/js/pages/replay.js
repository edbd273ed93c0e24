import { get } from "../net/api.js";
import { noteOf } from "../net/seeds.js";
import { session } from "../net/session.js";
import { openReport } from "../table/chat.js";
import { reviewOf, verdicts } from "../table/coach.js";
import { Hand, across } from "../table/hand.js";
import { otherBanker } from "../table/showdown.js";
import { resultList } from "../table/words.js";
import { openCard } from "../trainer/card.js";
import { complain } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { sentence, when } from "../ui/format.js";
import { icon, iconButton } from "../ui/icons.js";
import { animate, turnOver } from "../ui/motion.js";
import { options } from "../ui/options.js";
import { checkDeal } from "./fairness.js";
import { frame } from "./frame.js";
import { download } from "./paged.js";
import { replaySteps } from "./steps.js";

const STEP_MS = 750;

function player({ round, layout }, signal) {
  const steps = replaySteps(layout, round);
  const titles = round.hands.map(({ yours, box, seat, player_name: name }) =>
    [
      yours ? "You" : name,
      round.hands.length > 1 && `box ${box}`,
      seat === round.banker && "banker",
    ]
      .filter(Boolean)
      .join(" · "),
  );
  titles.push("Dealer", "Shared cards");
  const hands = titles.map((title) => new Hand(title, "replayed"));
  const places = titles.map((title, index) =>
    h("div", null, h("h2", null, title), hands[index].node),
  );
  const narration = h("p.narration", { "aria-live": "polite" });
  const slider = h("input", {
    type: "range",
    max: steps.length - 1,
    "aria-label": "Step",
    oninput: () => go(slider.valueAsNumber),
  });
  const toggle = h("button.button.gold", { onclick: () => (playing ? stop() : start()) }, "Play");
  let at = 0;
  let playing = 0;

  function show(index) {
    at = slider.value = Math.max(0, Math.min(steps.length - 1, index));
    narration.textContent = slider.ariaValueText = steps[at].text;
    steps[at].places.forEach(({ groups, marks }, place) => {
      const { added, turned } = hands[place].draw(groups, { slots: true });
      hands[place].name(groups, marks);
      added.forEach((card) =>
        animate(
          card,
          [
            { opacity: 0, translate: "60px -60px" },
            { opacity: 1, translate: "0 0" },
          ],
          300,
        ),
      );
      turned.forEach((card) => turnOver(card, 0));
    });
  }
  function stop() {
    clearInterval(playing);
    playing = 0;
    toggle.textContent = "Play";
  }
  function start() {
    if (at === steps.length - 1) show(0);
    playing = setInterval(() => (at < steps.length - 1 ? show(at + 1) : stop()), STEP_MS);
    toggle.textContent = "Pause";
  }
  function go(index) {
    stop();
    show(index);
  }
  signal.addEventListener("abort", stop);
  show(steps.length - 1);

  const whose = (wanted) => places.filter((_, at) => round.hands[at] && wanted(round.hands[at]));
  const banker = otherBanker(round);
  const dealer = layout.dealer_cards > 0 && places.at(-2);
  const widest = Math.max(layout.hand_cards, layout.dealer_cards, layout.board_cards);
  return h(
    ".column",
    null,
    h(
      ".baize",
      { "data-cloth": layout.cloth, "--across": across(layout.groups, widest) },
      banker ? whose((hand) => hand === banker) : dealer,
      layout.board_cards > 0 && places.at(-1),
      narration,
      whose((hand) => hand.yours),
      h(
        ".company",
        null,
        banker && dealer,
        whose((hand) => !hand.yours && hand !== banker),
      ),
    ),
    h(
      ".row.transport",
      null,
      iconButton("back", "Previous step", () => go(at - 1)),
      toggle,
      iconButton("next", "Next step", () => go(at + 1)),
      slider,
    ),
  );
}

function fairnessPanel(record) {
  const { table, number, status } = record;
  const path = `/rounds/${table}/${number}/export`;
  const outcome = h(".column", { role: "status" });
  async function check() {
    const checks = checkDeal(await get(path), record, noteOf(session.player.id, table, number));
    const fair = checks.every(({ passed }) => passed);
    const item = ({ passed, claim, evidence }) =>
      h(
        `li.${passed ? "passed" : "failed"}`,
        null,
        icon(passed ? "check" : "close"),
        h("span", null, passed ? "" : "Not so: ", claim),
        h("code", null, evidence),
      );
    put(
      outcome,
      h(
        `strong.${fair ? "win" : "loss"}`,
        null,
        fair ? "This deal was fair." : "This deal does not check out.",
      ),
      h("ul.checks", null, checks.map(item)),
    );
  }
  return h(
    "section.panel",
    null,
    h("h2", null, "Fairness"),
    status === "void"
      ? h("p.quiet", null, "A void round's seed is not revealed.")
      : [
          h(
            "p.quiet",
            null,
            "The server sealed its seed before you bet. Your browser can repeat the shuffle.",
          ),
          h(
            ".row",
            null,
            h("button.button.gold", { onclick: () => check().catch(complain) }, "Check this deal"),
            download(path, "Export", `round-${table}-${number}.json`),
          ),
          outcome,
        ],
  );
}

export default async function replay(signal, table, number) {
  const record = await get(`/rounds/${table}/${number}`);
  const others = record.round.hands.filter((hand) => !hand.yours).map((hand) => hand.player_name);
  const heading = {
    title: `${record.title}, round ${number}`,
    note: when(record.at_ms),
    tools:
      others.length > 0 &&
      h(
        "button.button",
        { onclick: () => openReport(record.table, [...new Set(others)]) },
        "Report",
      ),
  };
  const result = h(
    "section.panel",
    null,
    h("h2", null, "Result"),
    resultList(record.layout, record.round),
  );
  const card = `/trainer/games/${encodeURIComponent(record.game)}/card`;
  const showRule = (rule) => openCard(card, rule).catch(complain);
  // The coach may have to solve the game first, so the page does not wait for it.
  if (options.coach)
    reviewOf(record.table, record.number, record.layout).then(
      (review) =>
        review.length &&
        result.append(
          h(".coach-body", null, verdicts(review, record.layout, record.currency, showRule)),
        ),
      (error) => result.append(h("p.quiet", null, sentence(error.message))),
    );
  return frame(
    signal,
    heading,
    h(".split", null, player(record, signal), h(".column", null, result, fairnessPanel(record))),
  );
}
