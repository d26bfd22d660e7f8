// The chance of winning over a game, and a person's pace.

import { button, fill, make, part, shape } from "./dom.js";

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
  return Object.entries(points.length ? outlines : {}).map(([kind, d]) =>
    shape("path", { class: `${name} ${kind}`, d }),
  );
}

/**
 * Across is the game's time.
 * @param {View} view
 * @param {(move: number) => void} go
 */
export function drawPace({ pace, index }, go) {
  const now = pace.findLast(({ move }) => move <= index);
  fill(part("pace"), [pace, now], () => {
    if (!pace.length) return [];
    const fastest = Math.max(...pace.map(({ speed }) => speed));
    const bars = pace.map(({ start, end, move, speed, slow }) => {
      const span = `${start.toFixed(1)} to ${end.toFixed(1)} s`;
      const title = `${slow ? "Slow: " : ""}${speed.toFixed(1)} 3BV/s, ${span}`;
      const kind = `${slow ? "slow" : ""} ${move > index ? "later" : ""}`;
      const bar = button({ class: kind, title, "aria-label": title, tabindex: -1 }, () => go(move));
      bar.style.setProperty("--height", `${(100 * speed) / fastest}%`);
      return bar;
    });
    const caption = `Pace${now ? `: ${now.speed.toFixed(1)} 3BV/s` : ""}`;
    return [make("figcaption", {}, caption), make("div", { class: "bars" }, ...bars)];
  });
}

/**
 * Across are the game's moves or, until they are all known, its open cells.
 * @param {View} view
 * @param {(move: number) => void} go
 */
export function drawGraph({ kind, chances, index, length }, go) {
  const byMove = kind === "review";
  /** @param {Point} point */
  const across = (point) => 100 * (byMove ? point.move / length : point.opened);
  const past = chances.filter((point) => point.move <= index);
  fill(part("graph"), [chances, past.length, byMove && length], () => {
    if (!chances.length) return [];
    const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
    const picture = shape("svg", box);
    picture.append(...curve(chances, across, "later"), ...curve(past, across, "past"));
    if (byMove)
      picture.onclick = ({ clientX }) => {
        const { left, width } = picture.getBoundingClientRect();
        go(Math.round((length * (clientX - left)) / width));
      };
    const stops = chances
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
