// What one cell looks like. The same tiles stand in the words, the key and the editor.

import { make, setAll } from "./dom.js";

/** @import { Face } from "./view.js" */

/** @type {Record<string, string>} */
export const SYMBOL_NAMES = { "?": "hidden", F: "flag", "*": "mine", s: "safe", "/": "wall" };
/** @type {Record<string, string>} */
const ICONS_OF_ROLES = { safe: "safe", mine: "mine", taken: "mine", hit: "mine", wrong: "flag" };
/** @type {Record<string, string>} */
const SMALL_SIGNS = { plus: "+", minus: "−", taken: "−", "if safe": "?", "if mine": "?" };
const SIGNLESS = ["unsure", "outlined"];

/**
 * @param {HTMLElement} tile
 * @param {string} symbol
 * @param {Face} [face]
 */
export function paint(tile, symbol, face) {
  const { role, letter = "", risk, need, shows = symbol } = face ?? {};
  const isClue = !(symbol in SYMBOL_NAMES);
  const flagged = symbol === "F" && role !== "shows";
  const icon = flagged ? "flag" : shows === "?" ? undefined : SYMBOL_NAMES[shows];
  const sign = role && !icon && !isClue && !SIGNLESS.includes(role) ? face?.label : "";
  setAll(tile, {
    "data-clue": isClue ? symbol : null,
    "data-art": icon,
    "data-role": role,
    "data-group": face?.group,
    "data-band": face?.band,
    "data-crossed": flagged && (shows === "s" || role === "wrong") ? "" : null,
  });
  const side = SMALL_SIGNS[role ?? ""] ?? "";
  let below = icon ? (role?.startsWith("if ") ? letter : "") + side : "";
  if (role === "unsure") below = "?";
  const sized = Boolean(risk) && !letter && (role === "guess" || role === "rival");
  if (risk && (icon || (sign && !sized))) below = risk;
  const middle = isClue ? symbol.replace("0", "") : !sized && sign;
  tile.replaceChildren(middle || (risk && !icon ? make("small", {}, risk) : ""));
  if (isClue && typeof need === "number") tile.append(make("u", {}, `${need}`));
  if (letter && (isClue || icon === "flag"))
    tile.append(make("i", {}, letter + (isClue ? side : "")));
  if (below) tile.append(make("b", {}, below));
}

/**
 * A sign or a letter, as the board has it.
 * @param {string} sign
 * @param {string} role
 */
export function chip(sign, role) {
  const art = sign === "F+" ? "flag" : !sign.includes(" ") && ICONS_OF_ROLES[role];
  const chip = make(
    "span",
    { class: "chip", "data-role": role, "data-art": art || null },
    art ? "" : sign,
  );
  if (art) setAll(chip, { role: "img", "aria-label": role });
  if (role === "wrong") setAll(chip, { "data-crossed": "" });
  if (role === "taken") chip.append(make("b", {}, SMALL_SIGNS.taken));
  return chip;
}

/**
 * For a screen reader.
 * @param {string} symbol
 * @param {Face} [face]
 */
export function spoken(symbol, face) {
  const parts = [SYMBOL_NAMES[symbol] ?? `clue ${symbol}`, face?.role, face?.letter];
  if (typeof face?.need === "number")
    parts.push(`${symbol in SYMBOL_NAMES ? "its group holds" : "needs"} ${face.need}`);
  if (face?.risk) parts.push(`risk ${face.risk}`);
  return parts.filter(Boolean).join(", ");
}
