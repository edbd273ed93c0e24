import { options } from "../ui/options.js";
import { keyed } from "./commands.js";

/** Calls `run` with a command's type, or `pick` with a digit's place. Escape tries `dismiss` first. */
export function listenForKeys(currentState, { run, pick, dismiss }, signal) {
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const key = event.key?.length === 1 ? event.key.toUpperCase() : event.key;
    if (key === "Escape" && dismiss()) return;
    const typing = event.target.matches("input:not([type=radio]), textarea");
    if (!/^F\d+$/.test(key) && typing) return;
    if (key?.length === 1 && !options.letterKeys) return;
    const command = keyed(currentState()).find(({ keys }) => keys.includes(key));
    if (!command && !/^[1-9]$/.test(key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (command) run(command.type);
    else pick(Number(key) - 1);
  }
  addEventListener("keydown", onKey, { signal });
}
