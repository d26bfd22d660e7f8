// All that is said beside the board, and the counter and the timer above it.

import { button, fill, make, part, setAll } from "./dom.js";
import { drawGraph, drawPace } from "./graph.js";
import { drawKnowledge, drawStages } from "./knowledge.js";
import { drawResult } from "./result.js";
import { chip } from "./tiles.js";

/** @import { View } from "./view.js" */
/** @typedef {(name: string, ...values: unknown[]) => void} Act */

/** @type {{seconds: number, rate: number, since: number} | null} */
let clock = null;

function drawTimer() {
  const passed = clock && part("gone").hidden ? (performance.now() - clock.since) / 1000 : 0;
  const seconds = clock ? clock.seconds + clock.rate * passed : 0;
  const text = clock?.rate || !seconds ? `${Math.floor(seconds)}` : seconds.toFixed(2);
  fill(part("timer"), [clock && text], () => (clock ? [text] : []));
}
setInterval(drawTimer, 50);

/**
 * @param {View} view
 * @param {Act} act
 */
export function drawPanel(view, act) {
  clock = view.clock && { ...view.clock, since: performance.now() };
  drawTimer();
  const left = view.ending?.won ? 0 : view.mines_left;
  fill(part("counter"), [left], () => (left === null ? [] : [`${left}`]));
  setAll(part("counter"), { "aria-label": `Mines left: ${left ?? "unknown"}` });
  const counted =
    ["watch", "position"].includes(view.kind) && left !== null ? `Mines left: ${left} · ` : "";
  fill(part("title"), counted + view.title, () => [counted + view.title]);
  const level = `${[view.rows[0].length, view.rows.length, view.total]}`;
  for (const each of part("quick-levels").children)
    setAll(each, { "aria-current": each.getAttribute("value") === level ? true : null });
  if (fill(part("heading"), [view.heading, view.board], () => [view.heading]))
    part("reading").scrollTop = 0;
  part("thinking").hidden = !view.thinking;
  drawResult(view, act);
  drawLines(view, act);
  fill(part("contents"), [view.contents, view.contents.length && view.index], () =>
    view.contents.map((title, number) =>
      button({ "aria-current": number === view.index || null }, () => act("go", number), title),
    ),
  );
  fill(part("to-confirm"), view.to_confirm, () =>
    view.to_confirm.map((text) => button({}, () => act("confirm", text), `Yes, ${text}`)),
  );
  fill(part("key"), view.key, () =>
    view.key.map(({ sign, role, meaning }) => make("li", {}, chip(sign, role), ` ${meaning}`)),
  );
  drawRivals(view, act);
  drawStages(view, act);
  drawKnowledge(view, act);
  const figures = view.figures.filter(([name]) => name !== "Time");
  fill(part("figures"), figures, () =>
    figures.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
  drawGraph(view, (move) => act("go", move));
  drawPace(view, (move) => act("go", move));
  drawFields(view);
}

/**
 * Each line that has a drawing of its own can be picked out.
 * @param {View} view
 * @param {Act} act
 */
function drawLines({ lines, line: picked, lesson, thinking, key }, act) {
  const words = part("lines");
  const changed = fill(words, [lines, lesson, key.length], () => {
    const isBrief = !key.length;
    const lead = isBrief ? lines.findLast((line) => line.drawn) : undefined;
    const several = lines.filter((line) => line.drawn).length > (isBrief ? 2 : 1);
    const drawn = lines.map((line, number) => {
      const spans = line.spans.map(([text, role]) => (role ? chip(text, role) : text));
      const pick = () => act("pick_line", number);
      const element =
        several && line.drawn ? button({ class: "line" }, pick, ...spans) : make("p", {}, ...spans);
      element.classList.toggle("lead", line === lead && !several);
      element.style.marginLeft = `${line.depth}em`;
      return element;
    });
    const learn = button({ class: "lesson" }, () => act("lesson"), `Lesson: ${lesson}`);
    return lesson ? [...drawn, learn] : drawn;
  });
  if (changed && !thinking) part("reading").scrollTop = 0;
  words.querySelectorAll(".line, p").forEach((line, number) => {
    setAll(line, { "aria-current": number === picked ? true : null });
    if (number === picked) line.scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {View} view
 * @param {Act} act
 */
function drawRivals({ rivals }, act) {
  fill(part("rivals"), [rivals], () => {
    if (!rivals) return [];
    const names = rivals.columns.map(([name, title]) => make("th", { title }, name));
    const rows = rivals.rows.map(([letter, cell, ...figures]) => {
      const role = letter === "A" ? "guess" : /[B-Z]/.test(letter) ? "rival" : "toss";
      const show = () => act("outcomes_of", cell.split(",").map(Number));
      const name = button({ title: `What ${cell} could show` }, show, cell);
      const parts = [letter && chip(letter, role), name, ...figures];
      return make("tr", {}, ...parts.map((content) => make("td", {}, content)));
    });
    return [make("tr", {}, ...names), ...rows];
  });
}

/**
 * One that is being typed in or dragged is left alone.
 * @param {View} view
 */
function drawFields(view) {
  setAll(part("seek"), { max: view.length });
  const values = { total: view.total, left: view.mines_left, seek: view.index };
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement} */ (part(name));
    if (!field.matches(name === "seek" ? ":active" : ":focus")) field.value = `${value ?? ""}`;
  }
}
