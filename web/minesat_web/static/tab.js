// The tab that is on show: its views are drawn, and what the person does is sent to it.

import { drawBoard, resizeCells } from "./board.js";
import { drawControls, guardDoubleClicks, listenToKeys, showKeys } from "./controls.js";
import { all, button, make, part, setAll } from "./dom.js";
import { chooseMethods } from "./knowledge.js";
import { complain, dismissNotices, notify } from "./notices.js";
import { drawPanel } from "./panel.js";
import { listenToPointer, releaseCells } from "./pointer.js";
import { address, Connection } from "./server.js";
import { paint, SYMBOL_NAMES } from "./tiles.js";

/** @import { Command, Message, Request, View } from "./view.js" */

const PATIENCE = 400; // milliseconds of solving before it is mentioned

/** @type {Connection | null} */
let connection = null;
/** @type {View | null} */
let view = null;
/** @type {(view: View) => void} */
let onView = () => {};
let lastAsked = 0; // the number of the last request that was not just a passing pointer's
let uploads = 0;
let busyTimer = 0;

/** @type {Record<string, () => void>} the commands that the page carries out by itself */
export const LOCAL_COMMANDS = {
  choose_methods: () => {
    complain("methods");
    chooseMethods(view?.methods ?? [], (chosen) =>
      send({ do: "set_methods", with: [chosen], about: "methods" }),
    );
  },
  help: () => showKeys(view?.commands ?? []),
  save: () => make("a", { href: address(`tabs/${connection?.tab}/file`), download: "" }).click(),
};

/**
 * @param {string | null} tab
 * @param {() => void} onMissing
 * @param {(view: View) => void} onSettled is given each view that has taken in all that was asked
 */
export function showTab(tab, onMissing = () => {}, onSettled = () => {}) {
  onView = onSettled;
  if (connection?.tab === tab) return;
  connection?.close();
  view = null;
  lastAsked = 0;
  complain("total");
  connection = tab ? new Connection(tab, receive, onMissing) : null;
  part("app").classList.add("waiting");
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
  send({}); // the view that answers this has the upload in it
}

function noteWaiting() {
  const waiting =
    connection !== null && (uploads > 0 || !view || view.busy || connection.seen < connection.sent);
  setAll(part("app"), { "aria-busy": waiting });
  if (waiting) {
    busyTimer ||= setTimeout(() => setAll(part("busy"), { hidden: null }), PATIENCE);
    return;
  }
  clearTimeout(busyTimer);
  busyTimer = 0;
  part("busy").hidden = true;
}

/**
 * The server is sent the key, since an earlier key may have changed what it stands for.
 * @param {Command} command
 * @param {string} [key]
 * @param {number} [at]
 */
function run({ name, local }, key, at) {
  const enabled = view?.commands.some((each) => each.name === name && each.enabled);
  if (local && enabled) LOCAL_COMMANDS[name]();
  else send(key ? { key } : { do: name }, at);
}

/**
 * @param {Request} request
 * @param {number} [at]
 */
function send(request, at) {
  connection?.send(request, at);
  if (!["hover", "point_at_fact"].includes(request.do ?? "")) {
    lastAsked = connection?.sent ?? 0;
    complain("total");
  }
  noteWaiting();
}

/** @type {import("./panel.js").Act} */
export function act(name, ...values) {
  send({ do: name, with: values });
}

/** @param {View | null} shown */
function subjectOf(shown) {
  return `${shown?.focus} ${shown?.heading} ${shown?.lines[0]?.spans}`;
}

/** @param {Message} message */
function receive(message) {
  const settled = () => connection?.seen === connection?.sent;
  if (message.progress || message.view)
    part("busy").textContent = `${message.progress ?? "Solving"}. Stop`;
  if (message.progress) {
    part("busy").hidden = false;
    return;
  }
  if (view && message.view && message.view.board !== view.board) dismissNotices();
  if (message.problem) complain(message.about ?? "", message.problem);
  // The form comes back as it was filled in, with the cause of its refusal.
  if (message.about === "methods") /** @type {HTMLDialogElement} */ (part("methods")).showModal();
  message.notices?.forEach(notify);
  if (message.view) {
    const [first, moved] = [!view, subjectOf(view) !== subjectOf(message.view)];
    view = message.view;
    complain("unsaved", view.unsaved ? `A game is not saved: ${view.unsaved}.` : "");
    const byPointer = part("board").matches(":hover") && !document.body.matches(".keyboard");
    draw(view, moved && !(byPointer && (view.kind === "play" || matchMedia("(hover)").matches)));
    if (first && document.activeElement?.matches("body, nav a"))
      part("board").focus({ preventScroll: true });
    if (settled()) onView(view);
  }
  if (settled()) releaseCells();
  noteWaiting();
}

/**
 * @param {View} shown
 * @param {boolean} follow
 */
function draw(shown, follow) {
  const { kind, picture, ending, right, faces, editing, awaits_board: awaits } = shown;
  setAll(part("app"), {
    class: awaits ? "empty" : editing ? "editing" : null,
    "data-kind": kind,
    "data-won": ending?.won ?? right,
  });
  const ofClues = faces.some(({ role }) => ["plus", "clue", "outlined"].includes(role ?? ""));
  setAll(part("field"), { "data-proof": ofClues ? "" : null });
  part("kept").textContent = shown.is_saved
    ? "This game is saved, with every move that was shown."
    : "This board is not saved.";
  drawPanel(shown, act);
  drawControls(shown, run);
  drawBoard(
    shown,
    picture && address(`tabs/${connection?.tab}/picture`, { id: `${picture.id}` }),
    follow,
  );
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
    edge.addEventListener("click", () => act("toggle_cut", edge.getAttribute("value")));
  for (const [id, name] of Object.entries({ total: "set_total", left: "set_counter" })) {
    const field = /** @type {HTMLInputElement} */ (part(id));
    field.addEventListener("change", () => {
      send({ do: name, with: [field.value === "" ? null : Number(field.value)], about: "total" });
    });
  }
}

function noteCover() {
  const covered = document.hidden || document.querySelector("dialog[open]");
  connection?.send({ do: covered ? "cover" : "uncover" });
}

document.addEventListener("visibilitychange", noteCover);
for (const dialog of all("dialog"))
  new MutationObserver(noteCover).observe(dialog, { attributeFilter: ["open"] });
listenToKeys(() => view?.commands ?? [], run);
listenToPointer({
  click: (button, cell, at) => send({ do: "click", with: [button, cell] }, at),
  hover(cell) {
    // It must not cut short the answer to something that was really asked.
    const answered = view?.knowledge.length && connection && connection.seen >= lastAsked;
    if (answered) act("hover", cell);
  },
});
listenToEditor();
guardDoubleClicks();
resizeCells(0);
part("smaller").addEventListener("click", () => resizeCells(-2));
part("larger").addEventListener("click", () => resizeCells(2));
part("draw").addEventListener("click", () => act("edit"));
const seek = /** @type {HTMLInputElement} */ (part("seek"));
seek.addEventListener("input", () => act("go", Number(seek.value)));
part("again").addEventListener("click", () => act("next_board"));
part("busy").addEventListener("click", () => act("stop"));
part("help").addEventListener("click", LOCAL_COMMANDS.help);
