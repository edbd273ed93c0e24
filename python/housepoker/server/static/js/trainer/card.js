import { get } from "../net/api.js";
import { cardRow } from "../ui/cards.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { capital } from "../ui/format.js";

/** Shows the strategy card at `path`, with the rule of that `number` picked out. */
export async function openCard(path, number = null) {
  const { title, sentences, rules } = await get(path);
  const item = (rule) =>
    h(
      "li",
      { "aria-current": rule.number === number && "true" },
      h("span.number", null, rule.number),
      h("span", null, capital(rule.when), h("b", null, capital(rule.play))),
      h("span.example", null, rule.example.map(cardRow)),
    );
  const dialog = openDialog(
    `Strategy card: ${title}`,
    h("p.quiet", null, sentences.join(" ")),
    h("ol.strategy-card", null, rules.map(item)),
  );
  dialog.classList.add("wide");
  dialog.querySelector(".content").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}
