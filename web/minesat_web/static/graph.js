// The chance of winning over a game. Across is the share of the board that is open.

import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Point, View } from "./view.js" */

/** @param {Point} point */
const inWords = (point) => `${point.exact ? "" : "about "}${Math.round(100 * point.chance)}%`;

/**
 * @param {Point[]} points
 * @param {string} name
 */
function curve(points, name) {
  const corners = points.map((point) => `${100 * point.opened},${100 * (1 - point.chance)}`);
  const [first, last] = [points[0], points.at(-1)].map((point) => 100 * (point?.opened ?? 0));
  const outlines = {
    line: `M${corners.join(" ")}`,
    area: `M${first},100 ${corners.join(" ")} ${last},100`,
  };
  return Object.entries(points.length ? outlines : {}).map(([kind, d]) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    setAll(path, { class: `${name} ${kind}`, d });
    return path;
  });
}

/**
 * @param {View} view
 * @param {(move: number) => void} go
 */
export function drawGraph({ course, index }, go) {
  const past = course.filter((point) => point.move <= index);
  fill(part("graph"), [course, past.length], () => {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    setAll(picture, { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
    picture.append(...curve(course, "later"), ...curve(past, "past"));
    const stops = course
      .filter((point) => point.guess)
      .map((point) => {
        const kind = point.mistake ? "Mistake" : "Guess";
        const title = `${kind} at move ${point.move + 1}, with a chance of ${inWords(point)}`;
        const attributes = { class: kind.toLowerCase(), title, "aria-label": title };
        const stop = button(attributes, () => go(point.move), point.mistake ? "!" : "");
        stop.style.left = `${100 * point.opened}%`;
        stop.style.bottom = `${100 * point.chance}%`;
        return stop;
      });
    const now = past.at(-1);
    const caption = make("figcaption", {}, `Chance of winning${now ? `: ${inWords(now)}` : ""}`);
    return [caption, make("div", {}, picture, ...stops)];
  });
}
