// Every control: its name, its keys, and when it is on show. A game's own moves come with the view.

const CONTROLS = {
  bet: { label: "Bet", long: "Bet a chip", keys: ["B"], repeats: true },
  deal: { label: "Deal", keys: ["F2", "D"], main: true },
  rebet: { label: "Rebet", keys: ["F1", "A"] },
  rebet_and_deal: { label: "Rebet and deal", keys: ["G"], main: true },
  double: { label: "Double", keys: ["X"] },
  double_and_deal: { label: "Double and deal", keys: ["J"] },
  undo: { label: "Undo", keys: ["U"], icon: "undo", repeats: true },
  clear_bets: { label: "Clear bets", keys: ["C"], icon: "close" },
  sit_out: { label: "Sit out", keys: ["T"] },
  accept_bank: { label: "Take the bank", keys: ["Y"], main: true },
  decline_bank: { label: "Decline the bank", keys: ["N"] },
  hint: { label: "Hint", keys: ["H"] },
  card: { label: "Strategy card", keys: ["V"] },
  options: { label: "Options", keys: ["F9", "O"] },
  help: { label: "Help", keys: ["F10", "?"] },
  leave: { label: "Leave the table", keys: ["Q"] },
  sit: { label: "Take a seat", keys: [], main: true },
  refill: { label: "Refill my balance", keys: [], main: true },
};

export const choicesOf = (view, type) => view.choices.filter(({ action }) => action.type === type);
export const choiceOf = (view, type) => choicesOf(view, type)[0];
export const handInPlay = (view) => view.round?.hands.find((hand) => hand.yours && hand.in_play);
export const ownSeat = (view) => view.seats.find((seat) => seat.seat === view.you?.seat);
export const moveOf = (layout, type) => layout.commands.find((command) => command.type === type);

/** The choice of this type that picks just these cards, if that is legal. */
export const choiceWith = (view, type, picked) =>
  choicesOf(view, type).find(
    ({ cards }) => cards.length === picked.length && cards.every((card) => picked.includes(card)),
  );

/** The move on offer for which cards are picked, if any. */
export const pickingMove = (view) =>
  view.layout.commands.find(({ type, pick }) => pick && choiceOf(view, type));

/** A move's choices, if they differ in more than their cards, as sizes of bet do. */
export function sizesOf(view, { type, pick }) {
  const choices = pick ? [] : choicesOf(view, type);
  return choices.length > 1 ? choices : [];
}

/** The keys of this table. In a hand the game's moves come first, in case they share one. */
export function keyed({ view, coached }) {
  const { layout } = view;
  const absent = [
    ...(view.seat_count > 1 ? [] : ["sit_out"]),
    ...(view.player_banking ? [] : ["accept_bank", "decline_bank"]),
    ...(coached ? [] : ["hint", "card"]),
  ];
  const controls = Object.entries(CONTROLS)
    .filter(([type, { keys }]) => keys.length && !absent.includes(type))
    .map(([type, { label, long, keys }]) => ({
      type,
      label: long ?? label,
      keys: type === "leave" && layout.leave_key ? [layout.leave_key, ...keys] : keys,
    }));
  return handInPlay(view) ? [...layout.commands, ...controls] : [...controls, ...layout.commands];
}

export const control = (type) => ({ type, ...CONTROLS[type] });

/** The buttons for this moment, the usual one last. One of several sizes carries its `choice`. */
export function onShow(view, coached) {
  if (!view.you || view.round?.status !== "in_play") return betweenHands(view).map(control);
  const moves = movesOnShow(view);
  return coached && moves.length ? [control("hint"), ...moves] : moves;
}

/** The game's own moves, for anything that has a `layout` and `choices`. */
export function movesOnShow(view) {
  let digit = 0;
  return view.layout.commands
    .filter(({ type }) => choiceOf(view, type))
    .flatMap((move) => {
      const sized = sizesOf(view, move).map((choice, place) => ({
        ...move,
        choice,
        label: choice.label,
        keys: [...(place ? [] : move.keys), ...(pickingMove(view) ? [] : [`${++digit}`])],
      }));
      // Where only one size is on offer, its label still says which.
      const { label } = choiceOf(view, move.type);
      const exact = !move.pick && label.startsWith(move.label);
      return sized.length ? sized : [exact ? { ...move, label } : move];
    });
}

function betweenHands(view) {
  if (!view.you) return ["sit"];
  if (view.bank?.seat === view.you.seat) return ["decline_bank", "accept_bank"];
  const away = view.seat_count > 1 ? ["sit_out"] : [];
  if (ownSeat(view).stakes.length) return [...away, "bet", "double", "deal"];
  if (choiceOf(view, "rebet"))
    return [...away, "bet", "rebet", "double_and_deal", "rebet_and_deal"];
  const broke = !choiceOf(view, "bet") && view.phase === "betting";
  return [...away, "bet", broke ? "refill" : "deal"];
}
