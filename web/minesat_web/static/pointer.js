// The mouse and the finger on the board, as the classic game takes them.

import { cellAt, isClue, mark } from "./board.js";
import { part } from "./dom.js";

/** @import { Cell } from "./view.js" */

/**
 * @typedef {object} Handlers
 * @property {(button: string, cell: Cell, at: number) => void} click
 * @property {(cell: Cell | null) => void} hover
 */

const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
const LONG_PRESS = 320; // milliseconds
const DWELL = 110; // and so long on one cell, before it is asked about

/** @type {"open" | "chord" | null} what letting go would do */
let held = null;

/** A cell stays down after its click until the answer comes, so that it does not flicker. */
export function releaseCells() {
  if (!held) mark("down", []);
}

/** @param {Cell | null} cell */
function showDown(cell) {
  const reach = cell && (held === "chord" || isClue(cell)) ? [-1, 0, 1] : [0];
  const [row, column] = cell ?? [0, 0];
  mark(
    "down",
    reach.flatMap((down) =>
      reach.map((across) => /** @type {Cell} */ ([row + down, column + across])),
    ),
  );
}

/** @param {Handlers} handlers */
export function listenToPointer(handlers) {
  part("board").addEventListener("contextmenu", (event) => event.preventDefault());
  listenToMouse(handlers);
  listenToTouch(handlers);
  listenToHover(handlers);
}

/** @param {Handlers} handlers */
function listenToMouse(handlers) {
  part("board").addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the middle button would scroll
    part("board").focus({ preventScroll: true });
    const cell = cellAt(event);
    const buttons = event.ctrlKey && event.buttons === LEFT ? RIGHT : event.buttons;
    if (buttons === RIGHT) {
      if (cell) handlers.click("flag", cell, event.timeStamp);
    } else if (buttons & (LEFT | MIDDLE)) {
      held = buttons === LEFT ? "open" : "chord";
      showDown(cell);
    }
  });
  addEventListener("mousemove", (event) => held && showDown(cellAt(event)));
  addEventListener("mouseup", (event) => {
    const [button, cell] = [held, cellAt(event)];
    if (button || cell) event.preventDefault(); // or, on Linux, the middle button would paste
    held = null;
    if (button && cell) handlers.click(button, cell, event.timeStamp);
    else if (button) releaseCells();
  });
  addEventListener("blur", () => {
    held = null;
    releaseCells();
  });
}

/** @param {Handlers} handlers */
function listenToTouch(handlers) {
  /** @type {Map<number, {cell: Cell, timer: number}>} for each finger, since two may overlap */
  const presses = new Map();
  /** @param {number} finger */
  function lift(finger) {
    const press = presses.get(finger);
    clearTimeout(press?.timer);
    presses.delete(finger);
    return press?.cell;
  }

  part("board").addEventListener("pointerdown", (event) => {
    const cell = event.pointerType !== "mouse" && cellAt(event);
    if (!cell) return;
    event.preventDefault(); // or a mouse's events would follow
    showDown(cell);
    const timer = setTimeout(() => {
      lift(event.pointerId);
      navigator.vibrate?.(15);
      handlers.click("flag or chord", cell, performance.now());
    }, LONG_PRESS);
    presses.set(event.pointerId, { cell, timer });
  });
  part("board").addEventListener("pointerup", (event) => {
    const cell = lift(event.pointerId);
    if (cell && `${cell}` === `${cellAt(event)}`) handlers.click("open", cell, event.timeStamp);
    else if (cell) releaseCells();
  });
  part("board").addEventListener(
    "pointercancel",
    (event) => lift(event.pointerId) && releaseCells(),
  );
}

/** @param {Handlers} handlers */
function listenToHover(handlers) {
  let [over, timer] = ["", 0];
  /** @param {Cell | null} cell */
  function moveTo(cell) {
    if (`${cell}` === over) return;
    over = `${cell}`;
    clearTimeout(timer);
    timer = setTimeout(() => handlers.hover(cell), DWELL);
  }
  part("board").addEventListener("mousemove", (event) => moveTo(cellAt(event)));
  part("board").addEventListener("mouseleave", () => moveTo(null));
}
