import { get } from "./api.js";

/** Returns a function from a game's name to its title. A game no longer hosted keeps its name. */
export async function gameTitles() {
  const { games } = await get("/games");
  return (name) => games.find((game) => game.name === name)?.title ?? name;
}
