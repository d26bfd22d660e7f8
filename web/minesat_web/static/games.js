// The list of the saved games.

import { button, make, part } from "./dom.js";
import { address, request } from "./server.js";

/** @import { SavedGame } from "./view.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {SavedGame} game
 * @param {(name: string) => void} open
 */
function rowOf({ name, problem, played, board, result, helped, seconds, solved }, open) {
  if (problem) return make("tr", {}, make("td", { colspan: 5, class: "damaged" }, problem));
  const title = `${result === "unfinished" ? "Carry on" : "Review"} ${name}`;
  const when = button({ title }, () => open(name), WHEN.format(1000 * played));
  const time = seconds === null ? "" : `${seconds.toFixed(2)}\u00a0s`;
  const outcome = make("span", { class: result }, helped ? `${result}, with the agent` : result);
  const parts = [when, board, outcome, time, solved];
  return make("tr", {}, ...parts.map((content) => make("td", {}, content)));
}

/** @param {(name: string) => void} open */
export async function showGames(open, page = 0) {
  /** @type {{games: SavedGame[], more: boolean} | undefined} */
  const list = await request(address(`games/${page}`), "saved");
  if (!list) return;
  const none = make("tr", {}, make("td", { colspan: 5 }, "There are none yet."));
  if (!page) part("games").replaceChildren(...(list.games.length ? [] : [none]));
  part("games").append(...list.games.map((game) => rowOf(game, open)));
  part("more").hidden = !list.more;
  part("more").onclick = () => showGames(open, page + 1);
}
