// The board: its cells, its rulers, and the picture under it. Only what changes is touched.

import { all, fill, make, part, setAll, shape } from "./dom.js";
import { paint, spoken } from "./tiles.js";

/** @import { Cell, Face, View } from "./view.js" */

const [SMALLEST, LARGEST] = [14, 72]; // pixels
const OLD_NEWS = /^known|^dead/;
const grid = part("board");
/** @type {HTMLElement[]} */
let tiles = [];
/** @type {string[]} what each tile was last painted from */
let painted = [];
let width = 0;
/** @type {Record<string, HTMLElement[]>} the tiles that have each class */
const classed = {};

/** @param {Cell} cell */
function indexOf([row, column]) {
  return (row - 1) * width + column - 1;
}

/**
 * @param {{clientX: number, clientY: number}} point
 * @returns {Cell | null}
 */
export function cellAt({ clientX, clientY }) {
  const box = grid.getBoundingClientRect();
  const side = box.width / width;
  const [row, column] = [clientY - box.top, clientX - box.left].map((at) => Math.floor(at / side));
  const onBoard = row >= 0 && column >= 0 && column < width && row < tiles.length / width;
  return onBoard && grid.contains(document.elementFromPoint(clientX, clientY))
    ? [row + 1, column + 1]
    : null;
}

/**
 * Gives a class to those cells, and takes it from all others.
 * @param {string} name
 * @param {Cell[]} cells
 */
export function mark(name, cells) {
  for (const tile of classed[name] ?? []) tile.classList.remove(name);
  const inRange = cells.filter(([, column]) => column >= 1 && column <= width);
  classed[name] = inRange.flatMap((cell) => tiles[indexOf(cell)] ?? []);
  for (const tile of classed[name]) tile.classList.add(name);
}

/** @param {Cell} cell */
export function isClue(cell) {
  return tiles[indexOf(cell)].hasAttribute("data-clue");
}

/** @param {string[]} rows */
function build(rows) {
  width = rows[0].length;
  painted = [];
  const lines = rows.map((row, down) =>
    [...row].map((_, across) =>
      make("div", { role: "gridcell", class: "tile", id: `cell-${down + 1}-${across + 1}` }),
    ),
  );
  tiles = lines.flat();
  grid.replaceChildren(...lines.map((line) => make("div", { role: "row" }, ...line)));
  for (const [name, count] of Object.entries({ rows: rows.length, columns: width })) {
    const numbers = Array.from({ length: count }, (_, n) => make("span", {}, `${n + 1}`));
    part(name).replaceChildren(...numbers);
    part("stage").style.setProperty(`--${name}`, `${count}`);
  }
}

/**
 * @param {string[]} rows
 * @param {Face[]} faces
 */
function drawCells(rows, faces) {
  if (rows[0].length !== width || rows.length * width !== tiles.length) build(rows);
  const faceAt = new Map(faces.map((face) => [indexOf(face.cell), face]));
  const symbols = rows.join("");
  tiles.forEach((tile, index) => {
    const [symbol, face] = [symbols[index], faceAt.get(index)];
    const data = face ? symbol + JSON.stringify(face) : symbol;
    if (painted[index] === data) return;
    painted[index] = data;
    paint(tile, symbol, face);
    const name = `${Math.floor(index / width) + 1},${(index % width) + 1}`;
    tile.setAttribute("aria-label", `${name}: ${spoken(symbol, face)}`);
  });
}

/** @param {View} view */
function drawOutlines({ outlines, rows }) {
  fill(part("outlines"), [outlines, width, rows.length], () => {
    const lines = outlines.map(({ group, edges, links }) =>
      shape("g", { "data-group": group }, shape("path", { d: edges }), shape("path", { d: links })),
    );
    const badges = outlines.map(({ group, mines, links, badge: [across, down] }) => {
      const words = make("span", {}, `${mines}`, make("i"));
      if (links) words.append(make("small", {}, "in\u00a0all"));
      const badge = make("div", { "data-group": group }, words);
      Object.assign(badge.style, { left: `${across}em`, top: `${down}em` });
      return badge;
    });
    const box = { viewBox: `0 0 ${width} ${rows.length}` };
    return outlines.length ? [shape("svg", box, ...lines), ...badges] : [];
  });
}

/**
 * @param {View} view
 * @param {string | null} picture its address, if it is to be shown
 * @param {boolean} follow whether to scroll to what the view is about
 */
export function drawBoard(view, picture, follow) {
  drawCells(view.rows, view.faces);
  drawOutlines(view);
  mark("cursor", view.cursor ? [view.cursor] : []);
  mark("lit", view.lit);
  mark("corrected", view.picture?.corrected ?? []);
  setAll(grid, { "aria-activedescendant": view.cursor && tiles[indexOf(view.cursor)].id });
  setAll(part("picture"), { src: picture, hidden: picture ? null : "" });
  for (const edge of all(".edge")) {
    const name = edge.getAttribute("value") ?? "";
    const cut = view.cut.includes(name);
    const title = `The board ${cut ? "goes on beyond" : "ends at"} the ${name}. Click to change.`;
    setAll(edge, { title, "aria-pressed": cut, "aria-label": `It goes on beyond the ${name}` });
  }
  if (!follow) return;
  // Cells shrink until the whole argument fits. If it still does not, its subject is kept in sight.
  const argued = view.faces.flatMap(({ role, cell }) =>
    role?.match(OLD_NEWS) === null ? [cell] : [],
  );
  for (const [axis, name] of ["--tall", "--wide"].entries()) {
    const [first, last] = extentOf(argued, axis);
    part("frame").style.setProperty(name, `${argued.length ? last - first + 2 : 1}`);
  }
  scrollTo(argued);
  const isSteered = !argued.length || document.body.matches(".keyboard");
  if (view.focus && (isSteered || argued.some((cell) => `${cell}` === `${view.focus}`)))
    scrollTo([view.focus]);
}

/**
 * @param {Cell[]} cells
 * @param {number} axis
 */
function extentOf(cells, axis) {
  const places = cells.map((cell) => cell[axis]).sort((one, other) => one - other);
  return [places[0], places[places.length - 1]];
}

/**
 * Only within the board's own box, so that the page stays where it is.
 * @param {Cell[]} cells
 */
function scrollTo(cells) {
  const scroller = part("scroller");
  if (!cells.length) return;
  const [board, room] = [grid.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const side = board.width / width;
  /**
   * How far to scroll along one axis, to centre the cells if any of them is out of sight.
   * @param {number} axis
   * @param {number} start of the board, from that of the room
   * @param {number} length of the room
   */
  function shift(axis, start, length) {
    const [first, last] = extentOf(cells, axis);
    const [from, to] = [start + side * (first - 1), start + side * last];
    return from < side || to > length ? (from + to - length - side) / 2 : 0;
  }
  scroller.scrollBy(
    shift(1, board.left - room.left, room.width),
    shift(0, board.top - room.top, room.height),
  );
}

/** @param {number} by pixels; the size that results is kept from board to board */
export function resizeCells(by) {
  const side = by ? tiles[0].offsetWidth + by : Number(localStorage.getItem("cell size"));
  if (!side) return;
  const kept = Math.min(Math.max(side, SMALLEST), LARGEST);
  localStorage.setItem("cell size", `${kept}`);
  part("stage").style.setProperty("--chosen", `${kept}px`);
}
