// The chance of winning over a game. Across are its moves or, until they are all known, its open cells.

import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Point, View } from "./view.js" */

/** @param {Point} point */
const inWords = (point) => `${point.exact ? "" : "about "}${Math.round(100 * point.chance)}%`;

/**
 * @param {Point[]} points
 * @param {(point: Point) => number} across in percent
 * @param {string} name
 */
function curve(points, across, name) {
  const corners = points.map((point) => `${across(point)},${100 * (1 - point.chance)}`);
  const [first, last] = [points[0], points.at(-1)].map((point) => (point ? across(point) : 0));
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
export function drawGraph({ kind, course, index, length }, go) {
  const byMove = kind === "review";
  /** @param {Point} point */
  const across = (point) => 100 * (byMove ? point.move / length : point.opened);
  const past = course.filter((point) => point.move <= index);
  fill(part("graph"), [course, past.length, byMove && length], () => {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    setAll(picture, { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
    picture.append(...curve(course, across, "later"), ...curve(past, across, "past"));
    if (byMove)
      picture.onclick = ({ clientX }) => {
        const { left, width } = picture.getBoundingClientRect();
        go(Math.round((length * (clientX - left)) / width));
      };
    const stops = course
      .filter((point) => point.guess)
      .map((point) => {
        const what = point.mistake ? "Mistake" : "Guess";
        const title = `${what} at move ${point.move + 1}, with a chance of ${inWords(point)}`;
        const attributes = { class: what.toLowerCase(), title, "aria-label": title };
        const stop = button(attributes, () => go(point.move), point.mistake ? "!" : "");
        stop.style.left = `${across(point)}%`;
        stop.style.bottom = `${100 * point.chance}%`;
        return stop;
      });
    const now = past.at(-1);
    const caption = make("figcaption", {}, `Chance of winning${now ? `: ${inWords(now)}` : ""}`);
    return [caption, make("div", {}, picture, ...stops)];
  });
}
