// The list of the saved games.

import { button, make, part } from "./dom.js";
import { address, request } from "./server.js";

/** @import { SavedGame } from "./view.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const COLUMNS = 6;

let asked = 0; // only the answer to the last request is drawn

/**
 * @param {SavedGame} game
 * @param {(name: string) => void} open
 */
function cellsOf({ name, problem, played, board, result, help, seconds, solved }, open) {
  if (problem) return [make("td", { colspan: COLUMNS, class: "damaged" }, problem)];
  const title = `${result === "unfinished" ? "Carry on" : "Review"} ${name}`;
  const when = button({ title, class: "open" }, () => open(name), WHEN.format(1000 * played));
  const time = seconds === null ? "" : `${seconds.toFixed(2)}\u00a0s`;
  const outcome = make("span", { class: result.split(" ")[0] }, result);
  const parts = [when, board, outcome, help.join(", "), time, solved];
  return parts.map((content) => make("td", {}, content));
}

/**
 * All the pages so far are fetched again, since a game may have come or gone.
 * @param {(name: string) => void} open
 */
export async function showGames(open, pages = 1) {
  const turn = ++asked;
  /** @type {({games: SavedGame[], more: boolean} | undefined)[]} */
  const lists = await Promise.all(
    Array.from({ length: pages }, (_, page) => request(address(`games/${page}`), "saved")),
  );
  if (turn !== asked || lists.includes(undefined)) return;
  /** @param {string} name */
  async function remove(name) {
    if (!confirm("Delete this game for good?")) return;
    const done = await request(address("games", { name }), "saved", { method: "DELETE" });
    if (done !== undefined) showGames(open, pages);
  }
  const rows = lists
    .flatMap((list) => list?.games ?? [])
    .map((game) => {
      const bin = button({ class: "delete" }, () => remove(game.name), "Delete");
      return make("tr", {}, ...cellsOf(game, open), make("td", {}, bin));
    });
  const none = make("tr", {}, make("td", { colspan: COLUMNS }, "There are none yet."));
  part("games").replaceChildren(...(rows.length ? rows : [none]));
  part("more").hidden = !lists.at(-1)?.more;
  part("more").onclick = () => showGames(open, pages + 1);
}
