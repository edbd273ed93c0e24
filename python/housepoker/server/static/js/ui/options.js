import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const KEY = "housepoker.options.1";
const SWITCHES = {
  sound: ["Sound effects", "Cards, chips and wins."],
  music: ["Music", "A quiet lounge trio."],
  turbo: ["Turbo mode", "No waiting for animation."],
  coach: ["Coach", "Hints, and what each choice cost."],
  fourColours: ["Four-colour deck", "Blue diamonds and green clubs."],
  letterKeys: ["Letter keys", "Shortcuts beside the function keys."],
};
const SIDES = { trayPortrait: "Chip tray in portrait", trayLandscape: "Chip tray in landscape" };
const DEFAULTS = {
  sound: false,
  music: false,
  turbo: false,
  coach: true,
  fourColours: false,
  letterKeys: true,
  trayPortrait: "left",
  trayLandscape: "left",
};

/** The stored fields that are like the defaults; a browser may refuse storage altogether. */
export function recall(key, defaults) {
  let stored = null;
  try {
    stored = JSON.parse(localStorage.getItem(key));
  } catch {
    return { ...defaults };
  }
  const pick = ([name, usual]) => [
    name,
    typeof stored?.[name] === typeof usual ? stored[name] : usual,
  ];
  return Object.fromEntries(Object.entries(defaults).map(pick));
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}

export const options = recall(KEY, DEFAULTS);

function publish() {
  Object.assign(document.documentElement.dataset, options);
  dispatchEvent(new Event("options"));
}

export function setOption(name, value) {
  options[name] = value;
  remember(KEY, options);
  publish();
}

function switchRow([name, [label, note]]) {
  const onchange = (event) => setOption(name, event.target.checked);
  return h(
    "label.option",
    null,
    h("span", null, label, h("small", null, note)),
    h("input.switch", { type: "checkbox", role: "switch", checked: options[name], onchange }),
  );
}

function sideRow([name, label]) {
  const side = (value, text) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name,
        checked: options[name] === value,
        onchange: () => setOption(name, value),
      }),
      text,
    );
  return h(
    ".option",
    { role: "radiogroup", "aria-label": label },
    h("span", null, label),
    h(".segments", null, side("left", "Left"), side("right", "Right")),
  );
}

export function openOptions() {
  const rows = [Object.entries(SWITCHES).map(switchRow), Object.entries(SIDES).map(sideRow)];
  openDialog("Options", h(".options", null, rows));
}

publish();
