// A person's records, from the saved games or from a folder of replays.

import { button, make, part, setAll } from "./dom.js";
import { complain } from "./notices.js";
import { address, request } from "./server.js";

/** @import { Level, Stats, Trend } from "./view.js" */

const SAVED = "saved";
const FILES_A_REDRAW = 10;

let folder = SAVED; // the server's name for the games that are on show
let folderName = ""; // and the person's
/** @type {(topic: string) => void} */
let drill = () => {};

/** @param {string} text */
const titled = (text, more = "") => text[0].toUpperCase() + text.slice(1) + (more && `, ${more}`);

/**
 * @param {Trend} trend
 * @param {Level["periods"]} periods
 */
function chartOf({ name, overall, values, labels }, periods) {
  const caption = make("figcaption", {}, name, make("b", {}, overall));
  if (periods.length < 2 || values.every((value) => value === null))
    return make("figure", {}, caption);
  const most = Math.max(...values.map((value) => value ?? 0));
  const bars = periods.map(({ from, to, games }, place) => {
    const title = `${labels[place]} in ${games} games, ${from === to ? from : `${from} to ${to}`}`;
    const bar = make("span", { role: "img", title, "aria-label": title });
    bar.style.setProperty("--height", `${(100 * (values[place] ?? 0)) / (most || 1)}%`);
    return bar;
  });
  /** @param {string[]} ends */
  const axis = (...ends) => make("small", {}, ...ends.map((end) => make("span", {}, end)));
  const up = axis(most ? labels[values.indexOf(most)] : "", "0");
  const along = axis(periods[0].from, periods.at(-1)?.to ?? "");
  const plot = make("div", { class: "plot" }, up, make("div", { class: "bars" }, ...bars), along);
  return make("figure", {}, caption, plot);
}

/** @param {Level} records */
function sectionOf({ level, variant, summary, periods, trends }) {
  const charts = make("div", { class: "charts" }, ...trends.map((one) => chartOf(one, periods)));
  const words = make("p", {}, summary.join(" "));
  return make("section", {}, make("h2", {}, titled(level, variant)), words, charts);
}

/** @param {Level} records */
function bestOf({ level, variant, best_times: times }) {
  const each = times.map(({ time, day }) =>
    make("li", {}, make("b", {}, `${time.toFixed(2)} s`), ` ${day}`),
  );
  return each.length ? [make("div", {}, titled(level, variant), make("ol", {}, ...each))] : [];
}

/** @param {Stats} stats */
function draw({ summary, damaged, levels, missed, drills: drilled }) {
  const trends = drilled.map(({ topic, name, trend, summary: words }) => {
    const again = button({ title: `Drill ${name}` }, () => drill(topic), titled(name));
    return make("p", { "data-trend": trend }, again, ` ${words}`);
  });
  const drills = missed.map(({ name, times, drill: topic }) =>
    make(
      "li",
      {},
      button({ title: `Drill ${name}` }, () => drill(topic), `${titled(name)}: ${times}`),
    ),
  );
  const heading = make("h2", {}, "Most often missed");
  const how = make("p", {}, "Choose one to drill it.");
  const best = levels.flatMap(bestOf);
  part("whose").textContent =
    folder === SAVED ? "Your games on this computer" : `The games in ${folderName}`;
  part("records").replaceChildren(
    ...(best.length
      ? [make("section", { id: "best" }, make("h2", {}, "Best times"), ...best)]
      : []),
    make("p", {}, summary.join(" ")),
    ...damaged.map((problem) => make("p", { class: "damaged" }, problem)),
    ...(drills.length ? [make("section", {}, heading, how, make("ul", {}, ...drills))] : []),
    ...(trends.length ? [make("section", {}, make("h2", {}, "Drills"), ...trends)] : []),
    ...levels.map(sectionOf),
  );
  for (const kind of ["csv", "json"])
    setAll(part(kind), { href: address(`stats/${folder}/${kind}`) });
}

/**
 * @param {number} read
 * @param {number} files
 */
function showRead(read, files) {
  setAll(part("read"), { value: read, max: files, hidden: read < files ? null : "" });
}

/**
 * The server reads the saved games a few at a time, so it is asked until it has them all.
 * @param {string} wanted
 */
async function refresh(wanted) {
  while (folder === wanted && !part("progress").hidden) {
    /** @type {Stats | undefined} */
    const stats = await request(address(`stats/${wanted}`), "progress");
    if (!stats || folder !== wanted) return;
    draw(stats);
    if (wanted === SAVED) showRead(stats.read, stats.files);
    if (stats.read === stats.files) return;
  }
}

/** @param {File[]} inFolder */
async function readFolder(inFolder) {
  const { endings } = await request(address("choices"), "progress");
  const files = inFolder.filter(({ name }) =>
    endings.includes(/\.\w+$|$/.exec(name.toLowerCase())?.[0]),
  );
  if (!files.length) return complain("progress", "That folder holds no saved games or replays.");
  const own = crypto.randomUUID();
  folder = own;
  folderName = files[0].webkitRelativePath.split("/")[0];
  for (const [number, file] of files.entries()) {
    const about = {
      name: file.webkitRelativePath,
      written: `${Math.floor(file.lastModified / 1000)}`,
    };
    const taken = await request(address(`stats/${own}`, about), "progress", {
      method: "POST",
      body: file,
    });
    if (taken === undefined || folder !== own) return;
    showRead(number + 1, files.length);
    if (number % FILES_A_REDRAW === 0 || number + 1 === files.length) await refresh(own);
  }
}

/** @param {(topic: string) => void} startDrill */
export function showProgress(startDrill) {
  drill = startDrill;
  return refresh(folder);
}

const chooser = /** @type {HTMLInputElement} */ (part("folder"));
part("from-folder").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  readFolder([...(chooser.files ?? [])]);
  chooser.value = "";
});
part("from-saved").addEventListener("click", () => {
  folder = SAVED;
  refresh(SAVED);
});
