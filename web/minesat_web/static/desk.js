// The table that is on show: its views are drawn, and what the person does is sent to it.

import { drawBoard, drawCells } from "./board.js";
import { drawControls, listenToKeys, showKeys } from "./controls.js";
import { all, button, make, part, setAll } from "./dom.js";
import { complain, notify } from "./notices.js";
import { drawPanel } from "./panel.js";
import { listenToPointer, releaseCells } from "./pointer.js";
import { address, Link } from "./server.js";
import { paint, SYMBOL_NAMES } from "./tiles.js";

/** @import { Run } from "./controls.js" */
/** @import { Cell, Message, View } from "./view.js" */

const PATIENCE = 400; // milliseconds of solving before it is mentioned
const PAGES = ["lesson", "clicks", "plan"]; // kinds of session whose cells cannot be asked about

/** @type {Link | null} */
let link = null;
/** @type {View | null} */
let view = null;
/** @type {Record<string, boolean>} */
const toggles = { flag_mode: false, hide_picture: false };
let lastAsked = 0; // the number of the last request that was not just a passing pointer's
let uploads = 0;
let busyTimer = 0;

/** @type {Record<string, (...values: any[]) => void>} what the page does by itself */
export const OWN_ACTIONS = {
  show_keys: () => showKeys(view?.kind ?? ""),
  save: () => make("a", { href: address(`tables/${link?.table}/file`), download: "" }).click(),
  cursor(down, right) {
    act("move_cursor", down, right);
    if (view?.kind !== "play") act("ask");
  },
};

/**
 * @param {string | null} table
 * @param {() => void} onMissing
 */
export function showTable(table, onMissing) {
  if (link?.table === table) return;
  link?.close();
  view = null;
  lastAsked = 0;
  complain("total");
  link = table ? new Link(table, receive, onMissing) : null;
  part("desk").classList.add("waiting");
  noteWaiting();
}

/**
 * The page shows that it is busy until that is done.
 * @param {Promise<unknown>} upload
 */
export async function waitFor(upload) {
  uploads += 1;
  complain("total");
  noteWaiting();
  await upload;
  uploads -= 1;
  noteWaiting();
}

function noteWaiting() {
  const waiting = link !== null && (uploads > 0 || !view || link.seen < link.sent);
  setAll(part("desk"), { "aria-busy": waiting });
  if (waiting) {
    busyTimer ||= setTimeout(() => setAll(part("busy"), { hidden: null }), PATIENCE);
    return;
  }
  clearTimeout(busyTimer);
  busyTimer = 0;
  part("busy").hidden = true;
}

/** @type {Run} */
function run([name, ...values], at) {
  if (name in toggles) {
    toggles[name] = !toggles[name];
    draw(false);
  } else if (name in OWN_ACTIONS) OWN_ACTIONS[name](...values);
  else send(name, values, { at });
}

/** @type {Link["send"]} */
function send(name, values, details) {
  link?.send(name, values, details);
  if (name !== "peek") {
    lastAsked = link?.sent ?? 0;
    complain("total");
  }
  noteWaiting();
}

/** @type {import("./panel.js").Act} */
function act(name, ...values) {
  send(name, values);
}

/** @param {Message} message */
function receive(message) {
  if (message.problem) complain(message.about ?? "", message.problem);
  if (message.ending) drawCells(message.ending);
  if (message.view) {
    const [first, moved] = [!view, `${view?.focus}` !== `${message.view.focus}`];
    view = message.view;
    view.notices.forEach(notify);
    complain("unsaved", view.unsaved ? `A game is not saved: ${view.unsaved}.` : "");
    draw(
      moved && (document.body.classList.contains("keyboard") || !part("board").matches(":hover")),
    );
    if (first && document.activeElement?.matches("body, nav a"))
      part("board").focus({ preventScroll: true });
  }
  if (link?.seen === link?.sent) releaseCells();
  if (!message.ending) noteWaiting();
}

/** @param {boolean} follow */
function draw(follow) {
  if (!view) return;
  const { kind, picture, won } = view;
  setAll(part("desk"), { class: null, "data-kind": kind, "data-won": won });
  const ofClues = view.faces.some(({ role }) => role === "plus" || role === "clue");
  setAll(part("field"), { "data-proof": ofClues ? "" : null });
  const shown = picture && !toggles.hide_picture;
  const source = shown ? address(`tables/${link?.table}/picture`, { id: `${picture.id}` }) : null;
  drawBoard(view, source, follow);
  drawPanel(view, act);
  drawControls(view, run, toggles);
}

/**
 * @param {string} button
 * @param {Cell} cell
 * @param {number} at
 */
function click(button, cell, at) {
  if (view?.kind === "play") send("click", [button, cell], { at });
  else if (view?.kind === "drill" || view?.kind === "retry")
    act(button.startsWith("flag") ? "flag" : "choose", cell);
  else if (button !== "chord" && !PAGES.includes(view?.kind ?? "")) {
    act("point", cell);
    act("ask");
  }
}

function listenToEditor() {
  for (const symbol of "?F012345678*") {
    const name = `Make it ${SYMBOL_NAMES[symbol] ?? symbol}`;
    const tile = make("span", { class: "tile" });
    paint(tile, symbol);
    if (symbol === "0") tile.append(make("small", {}, symbol));
    part("symbols").append(
      button({ "aria-label": name, title: name }, () => act("type", symbol), tile),
    );
  }
  for (const edge of all(".edge"))
    edge.addEventListener("click", () => {
      const name = edge.getAttribute("value") ?? "";
      act("set_cut", [...new Set(view?.cut).symmetricDifference(new Set([name]))].join());
    });
  for (const name of ["total", "left"]) {
    const field = /** @type {HTMLInputElement} */ (part(name));
    field.addEventListener("change", () => {
      send(`set_${name}`, [field.value === "" ? null : Number(field.value)], { about: "total" });
    });
  }
}

listenToKeys(() => view?.kind, run);
listenToPointer({
  click,
  isFlagging: () => toggles.flag_mode,
  hover(cell) {
    // It must not cut short the answer to something that was really asked.
    if (view?.kind === "position" && link && link.seen >= lastAsked) act("peek", cell);
  },
});
listenToEditor();
const seek = /** @type {HTMLInputElement} */ (part("seek"));
seek.addEventListener("input", () => act("go", Number(seek.value)));
part("again").addEventListener("click", () => act("next_seed"));
part("busy").addEventListener("click", () => act("stop"));
part("help").addEventListener("click", OWN_ACTIONS.show_keys);
