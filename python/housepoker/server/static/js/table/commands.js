// Every control: its name, its keys, and when it is on show.

export const COMMANDS = {
  bet: { label: "Bet", keys: ["B"] },
  deal: { label: "Deal", keys: ["F2", "D"], main: true },
  rebet: { label: "Rebet", keys: ["F1", "A"] },
  rebet_and_deal: { label: "Rebet and deal", keys: ["G"], main: true },
  double: { label: "Double", keys: ["X"] },
  double_and_deal: { label: "Double and deal", keys: ["J"] },
  undo: { label: "Undo", keys: ["U"], icon: "undo" },
  clear_bets: { label: "Clear bets", keys: ["C"], icon: "close" },
  sit_out: { label: "Sit out", keys: ["T"], company: true },
  fold: { label: "Fold", keys: ["F3", "F"], family: "stud" },
  raise: { label: "Raise", keys: ["F4", "R"], family: "stud", main: true },
  exchange: { label: "Exchange", keys: ["E"], family: "stud" },
  house_way: { label: "House way", keys: ["W"], family: "pai-gow" },
  set_hand: { label: "Set hand", keys: ["S"], family: "pai-gow", main: true },
  accept_bank: {
    label: "Take the bank",
    keys: ["Y"],
    family: "pai-gow",
    company: true,
    main: true,
  },
  decline_bank: { label: "Decline the bank", keys: ["N"], family: "pai-gow", company: true },
  hint: { label: "Hint", keys: ["H"] },
  options: { label: "Options", keys: ["F9", "O"] },
  help: { label: "Help", keys: ["F10", "?"] },
  leave: {
    label: "Leave the table",
    keys: ["Q"],
    familyKeys: { stud: "F12", "pai-gow": "Escape" },
  },
  sit: { label: "Take a seat", keys: [], main: true },
  refill: { label: "Refill my balance", keys: [], main: true },
};

export const choiceOf = (view, type) => view.choices.find((choice) => choice.action.type === type);
export const handInPlay = (view) => view.round?.hands.find((hand) => hand.yours && hand.in_play);
export const ownSeat = (view) => view.seats.find((seat) => seat.seat === view.you?.seat);

/** The commands of this table, each with all its keys. */
export function keyed(view) {
  return Object.entries(COMMANDS)
    .filter(
      ([, { family, company }]) =>
        (family ?? view.family) === view.family && (!company || view.seat_count > 1),
    )
    .map(([name, { label, keys, familyKeys }]) => ({
      name,
      label,
      keys: familyKeys ? [familyKeys[view.family], ...keys] : keys,
    }))
    .filter(({ keys }) => keys.length);
}

/** The buttons for this moment, the usual one last. */
export function onShow(view, coached) {
  const legal = (type) => Boolean(choiceOf(view, type));
  if (!view.you) return ["sit"];
  if (view.round?.status === "in_play") {
    const moves =
      view.family === "stud"
        ? ["fold", legal("exchange") && "exchange", "raise"]
        : ["house_way", "set_hand"];
    return [coached && "hint", ...moves].filter(Boolean);
  }
  if (view.bank?.seat === view.you.seat) return ["decline_bank", "accept_bank"];
  const away = view.seat_count > 1 ? ["sit_out"] : [];
  if (ownSeat(view).stakes.length) return [...away, "bet", "double", "deal"];
  if (legal("rebet")) return [...away, "bet", "rebet", "double_and_deal", "rebet_and_deal"];
  const broke = !legal("bet") && view.phase === "betting";
  return [...away, "bet", broke ? "refill" : "deal"];
}
