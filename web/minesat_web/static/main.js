// Where the page is. Its address names a job and a table, so back, forward and reload all work.

import { OWN_ACTIONS, showTable, waitFor } from "./desk.js";
import { all, part, setAll } from "./dom.js";
import { listenForFiles } from "./intake.js";
import { showProgress } from "./progress.js";
import { address, request } from "./server.js";
import { chooseBoard, lastChoices } from "./setup.js";
import { showShelf } from "./shelf.js";

/** @import { Choices } from "./setup.js" */

const JOBS = ["play", "analyse", "watch", "drill", "games", "progress"];

function place() {
  const [job, table] = location.hash.slice(1).split("/");
  return JOBS.includes(job) ? { job, table: /^\w+$/.exec(table ?? "")?.[0] } : { job: JOBS[0] };
}

/**
 * @param {string} job
 * @param {Choices} choices
 * @param {string} about
 * @returns {Promise<string | undefined>} the new table
 */
function start(job, choices, about) {
  const options = { method: "POST", body: JSON.stringify(choices) };
  return request(address(`tables/${job}`), about, options);
}

/**
 * The one that this tab last had for that job, or else a new one.
 * @param {string} job
 */
async function tableFor(job) {
  return sessionStorage.getItem(address(job)) ?? start(job, await lastChoices(job), "");
}

/**
 * @param {string} job
 * @param {Choices} choices
 * @param {string} about
 */
async function begin(job, choices, about) {
  const table = await start(job, choices, about);
  if (table) location.hash = `${job}/${table}`;
  return table !== undefined;
}

async function route() {
  const [{ job, table: named }, hash] = [place(), location.hash];
  document.body.dataset.job = job;
  document.title = `${job[0].toUpperCase()}${job.slice(1)} · minesat`;
  for (const tab of all("nav a"))
    setAll(tab, { "aria-current": tab.getAttribute("href") === `#${job}` ? "page" : null });
  part("desk").hidden = job === "games" || job === "progress";
  part("help").style.visibility = part("desk").hidden ? "hidden" : "";
  part("progress").hidden = job !== "progress";
  part("shelf").hidden = job !== "games";
  if (!named) showTable(null, route);
  if (job === "games") return showShelf((kept) => begin("play", { kept }, "shelf"));
  if (job === "progress")
    return showProgress(async (topic) => {
      begin("drill", { ...(await lastChoices("drill")), topic, own: false }, "progress");
    });
  const table = named ?? (await tableFor(job));
  if (!table || location.hash !== hash) return;
  sessionStorage.setItem(address(job), table);
  history.replaceState(null, "", `#${job}/${table}`);
  part("board").focus({ preventScroll: true });
  showTable(table, () => {
    sessionStorage.removeItem(address(job));
    history.replaceState(null, "", `#${job}`);
    route();
  });
}

let uploading = new AbortController();

/**
 * @param {string} name
 * @param {Blob | string} body
 */
async function open(name, body) {
  uploading.abort();
  uploading = new AbortController();
  const options = { method: "POST", body, signal: uploading.signal };
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const table = (place().job === "analyse" && place().table) || (await tableFor("analyse"));
  if (!table) return;
  location.hash = `analyse/${table}`;
  part("board").focus({ preventScroll: true });
  await waitFor(request(address(`tables/${table}/file`, { name }), "file", options));
}

/** @param {string | null} theme */
function useTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
}

OWN_ACTIONS.choose_board = () => {
  const { job } = place();
  chooseBoard(job, (choices) => begin(job, choices, "setup"));
};
part("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.setItem(
    "theme",
    (localStorage.getItem("theme") ?? usual) === "dark" ? "light" : "dark",
  );
  useTheme(localStorage.getItem("theme"));
});
for (const closer of all("dialog .close"))
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
useTheme(localStorage.getItem("theme"));
listenForFiles(open);
addEventListener("hashchange", route);
route();
