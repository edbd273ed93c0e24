// The words in the middle of the cloth: what to do now, or how the round went and what it paid.

import { h } from "../ui/dom.js";
import { money, sum, tone, words } from "../ui/format.js";
import { handInPlay, moveOf, ownSeat } from "./commands.js";
import { pricing } from "./print.js";
import { OPPOSITE, opponentAt, ownHands, ownMoves, ownNet } from "./showdown.js";
import { notices, wagerLabel } from "./words.js";

const FARED = { win: "won", loss: "lost", push: "tied" };
const TIMED_OUT = "Time ran out";
const UNPAID = { push: "returned", returned: "returned", forfeited: "forfeited" };

const line = (kind, text) => text && h(`p.${kind}`, null, text);

function awaited(view) {
  const names = view.seats
    .filter(({ seat }) => view.waiting.seats.includes(seat))
    .map(({ name }) => name);
  return names.length > 2
    ? `Waiting for ${names.length} players.`
    : names.length
      ? `Waiting for ${names.join(" and ")}.`
      : "";
}

/** Returns a class for the caption, and its content. `aids` is from `aidsIn`. */
export function caption({ view, notice: told }, round, { tip, aids }) {
  const done = round && byTheHouse(view, round, aids);
  const personal = [done, told].every((text) => text?.startsWith(TIMED_OUT)) ? null : told;
  const notice = personal ?? notices(view).at(-1);
  const seat = ownSeat(view);
  const offered = view.bank?.open && view.bank.seat === seat?.seat && "Will you take the bank?";
  const say = (headline, text, mood = "") => [
    mood,
    [
      line("headline", headline),
      line("tip", tip),
      line("line", text),
      line("warning", view.warning),
    ],
  ];
  if (round?.status === "in_play") {
    const hand = handInPlay(view);
    if (hand) return say(hand.summary ?? view.prompt, hand.summary && view.prompt);
    const waiting = !ownHands(round).length && seat && "You are in from the next round.";
    return say(awaited(view), personal ?? (waiting || done));
  }
  if (round && (ownHands(round).length || round.status === "void")) {
    const away = seat?.status === "out" && "You sit out the next round.";
    return [
      ownNet(round) > 0 ? "result won" : "result",
      [
        line("headline", [outcome(round), offered].filter(Boolean).join(" ")),
        line("jackpot", round.jackpot),
        round.status === "settled" && reasons(round),
        payments(view, round),
        line("note", [done, capped(view, round), notice ?? away].filter(Boolean).join(" ")),
        line("tip", tip),
        line("warning", view.warning),
      ],
    ];
  }
  if (offered) return say(offered, notice, "offer");
  if (view.bank?.open) return say(notice);
  if (!seat) return say("You are watching.", notice ?? round?.jackpot);
  if (seat.status !== "betting" || view.bank?.seat === seat.seat)
    return say(awaited(view) || "You are sitting out.", notice);
  const choosing =
    view.boxes_per_seat > 1 && `Take up to ${view.boxes_per_seat} of the ${view.box_count} boxes.`;
  const how = seat.stakes.length
    ? !view.warning && "Deal when you are ready."
    : choosing || `Choose a chip, then tap ${view.wagers[0].label}.`;
  return say("Place your bets.", notice ?? round?.jackpot ?? how);
}

function outcome(round) {
  if (round.status === "void") return "The round is void.";
  const net = ownNet(round);
  const cash = money(Math.abs(net), ownHands(round)[0].currency);
  return net ? `You ${net > 0 ? "win" : "lose"} ${cash}.` : "You break even.";
}

/** Why each of the player's hands won or lost, group by group. */
function reasons(round) {
  const hands = ownHands(round);
  return hands.map(({ box, comparisons, results }) => {
    const split = comparisons.length > 1 && results[0].outcome === "push";
    const given = comparisons.length ? comparisons : [results[0]];
    const lines = new Set(given.map(({ reason }) => reason));
    return [...lines, ...(split ? ["One hand each: the bet is returned."] : [])].map((text) =>
      h("p.why", null, hands.length > 1 && h("b", null, `Box ${box}: `), text),
    );
  });
}

/** What the house did in the player's place. */
function byTheHouse({ layout }, round, aids) {
  const moves = ownMoves(round);
  const missed = moves.filter((move) => move.absent);
  const made = missed.map(({ decision, cards }) => [words(decision), ...cards].join(" "));
  if (made.length) return `${TIMED_OUT}, so the house played for you: ${made.join(", then ")}.`;
  return moves.map((_, turn) => moveOf(layout, aids(turn))?.for_you).find(Boolean);
}

function capped({ wagers, max_payout_cents: most }, round) {
  const main = ({ wager }) => !wagers.slice(1).some((side) => side.wager === wager);
  const won = (hand) => sum(hand.results.filter(main).map(({ net_cents: net }) => net > 0 && net));
  const hand = ownHands(round).find((own) => won(own) === most);
  return hand && `This table pays a hand at most ${money(most, hand.currency, { trim: true })}.`;
}

/** Each wager with its gain or loss, and the price that it was paid at. */
function payments(view, round) {
  const hands = ownHands(round);
  const item = (hand, result, place) => {
    const cash = (cents, sign) => money(cents, hand.currency, { trim: true, sign });
    const [label, terms] =
      result.wager === "bank" && round.status !== "void"
        ? opponent(view.layout, round, hand, place)
        : [wagerLabel(view.layout, result.wager), price(view, result, cash)];
    const net = result.net_cents;
    return h(
      "li",
      null,
      h("bdi", null, label),
      h(
        `b.figure.${tone(net)}`,
        null,
        cash(net || (result.wager === "bank" ? 0 : result.stake_cents), net),
      ),
      h("small", null, hands.length > 1 && `box ${hand.box} · `, terms),
    );
  };
  return (
    hands.length > 0 &&
    h(
      "ul.paid",
      { "aria-label": "Payments" },
      hands.map((hand) => hand.results.map((result, place) => item(hand, result, place))),
    )
  );
}

/** Whom one of a banker's results is against, and how the banker fared. */
function opponent({ groups }, round, banker, place) {
  const other = opponentAt(round, banker, place);
  const { comparisons } = other ?? banker;
  const fared = comparisons.map(({ result }) => FARED[other ? OPPOSITE[result] : result]);
  const label = (at) => groups.find(({ group }) => group === comparisons[at].group).label;
  const terms =
    new Set(fared).size > 1
      ? fared.map((verb, at) => `${label(at).toLowerCase()} ${verb}`).join(", ")
      : fared.length && `you ${fared[0]}${fared.length === 2 ? " both" : ""}`;
  return [other?.player_name ?? "Dealer", terms || "push"];
}

function price(view, result, cash) {
  const { wager, outcome, line: key, stake_cents: stake, net_cents: net } = result;
  const row = pricing(view, result)?.paytable.find((other) => other.line === key);
  const hand = (row?.label ?? words(key ?? "")).replace(/^.(?=[^A-Z-]*$)/, (c) => c.toLowerCase());
  if (UNPAID[outcome]) return [row && hand, UNPAID[outcome]].filter(Boolean).join(", ");
  if (row?.prize) return stake ? `${hand}: ${cash(net + stake)}, less the bet` : hand;
  if (row) return `${hand}, ${row.short_pays ?? row.pays}`;
  const staked = view.layout.spots.some((spot) => spot.wager === wager);
  if (outcome === "loss") return staked ? "lost" : "paid to the house";
  if (!stake) return hand || "from the house";
  const cut = result.commission_cents;
  const odds = `${Number(((net + cut) / stake).toFixed(2))} to 1`;
  return [hand, odds, cut && `less ${cash(cut)} commission`].filter(Boolean).join(", ");
}
