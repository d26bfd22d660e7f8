// Routing. The address names a job, a tab and a board, so that Back, Forward and reload
// all work.

import { all, part, setAll } from "./dom.js";
import { showGames } from "./games.js";
import { listenForFiles } from "./intake.js";
import { dismissNotices } from "./notices.js";
import { showProgress } from "./progress.js";
import { address, request } from "./server.js";
import { chooseBoard, lastChoices, offerLevels } from "./setup.js";
import { act, LOCAL_COMMANDS, showTab, waitFor } from "./tab.js";

/** @import { Choices } from "./setup.js" */
/** @import { View } from "./view.js" */

const JOBS = ["play", "analyse", "watch", "drill", "games", "progress"];
let returning = false; // to a board that the address names, which may be gone
let closing = false; // the address is going back to the board that is already on show

function place() {
  const [job, tab, board, kind] = location.hash.slice(1).split("/");
  if (!JOBS.includes(job)) return { job: JOBS[0] };
  return { job, tab: /^\w+$/.exec(tab ?? "")?.[0], board, kind };
}

/**
 * @param {string} job
 * @param {Choices} choices
 * @param {string} about
 * @returns {Promise<string | undefined>} the new tab
 */
function start(job, choices, about) {
  const body = JSON.stringify({ ...choices, job });
  return request(address("tabs"), about, { method: "POST", body });
}

/**
 * The tab that this window last had for that job, or else a new one.
 * @param {string} job
 */
async function tabFor(job) {
  const choices = { ...(await lastChoices(job)), offer_unfinished: job === "play" };
  return sessionStorage.getItem(address(job)) ?? start(job, choices, "");
}

/**
 * Each board gets an entry in the browser's history. A game's review takes the place of its play,
 * and going back to the board before, as closing a lesson does, goes back in the history too.
 * @param {View} view
 */
function followView({ board, kind, preferences }) {
  const now = place();
  localStorage.setItem("preferences", JSON.stringify(preferences));
  if (closing) return;
  const isNew = now.board && !returning && !(now.board === board && kind === "review");
  returning = false;
  if (!now.tab || (now.board === board && now.kind === kind)) return;
  const hash = `#${now.job}/${now.tab}/${board}/${kind}`;
  if (!isNew) history.replaceState(history.state, "", hash);
  else if (hash !== history.state?.before) history.pushState({ before: location.hash }, "", hash);
  else {
    closing = true;
    history.back();
  }
}

/**
 * @param {string} job
 * @param {Choices} choices
 * @param {string} about
 */
async function begin(job, choices, about) {
  const tab = await start(job, choices, about);
  if (tab) location.hash = `${job}/${tab}`;
  return tab !== undefined;
}

async function route() {
  const [{ job, tab: named, board, kind }, hash] = [place(), location.hash];
  document.body.dataset.job = job;
  document.title = `${job[0].toUpperCase()}${job.slice(1)} · minesat`;
  for (const tab of all("nav a"))
    setAll(tab, { "aria-current": tab.getAttribute("href") === `#${job}` ? "page" : null });
  part("app").hidden = job === "games" || job === "progress";
  part("help").style.visibility = part("app").hidden ? "hidden" : "";
  part("progress").hidden = job !== "progress";
  part("saved").hidden = job !== "games";
  if (!named) showTab(null);
  if (job === "games") return showGames((saved) => begin("play", { saved }, "saved"));
  if (job === "progress")
    return showProgress(async (topic) => {
      begin("drill", { ...(await lastChoices("drill")), topic, own: false }, "progress");
    });
  const tab = named ?? (await tabFor(job));
  if (!tab || location.hash !== hash) return;
  sessionStorage.setItem(address(job), tab);
  if (!named) history.replaceState(null, "", `#${job}/${tab}`);
  part("board").focus({ preventScroll: true });
  function onMissing() {
    sessionStorage.removeItem(address(job));
    history.replaceState(null, "", `#${job}`);
    route();
  }
  showTab(tab, onMissing, followView);
  act("prefer", JSON.parse(localStorage.getItem("preferences") ?? "{}"));
  returning = Boolean(board);
  if (board) act("revisit", board, kind ?? "");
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
  dismissNotices(); // they are about the last file
  const tab = (place().job === "analyse" && place().tab) || (await tabFor("analyse"));
  if (!tab) return;
  if (place().tab !== tab) location.hash = `analyse/${tab}`;
  part("board").focus({ preventScroll: true });
  await waitFor(request(address(`tabs/${tab}/file`, { name }), "file", options));
}

/** @param {string | null} theme */
function useTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
}

LOCAL_COMMANDS.new_board = () => {
  const { job } = place();
  chooseBoard(job, (choices) => begin(job, { ...choices, editing: true }, "setup"));
};
LOCAL_COMMANDS.theme = () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.setItem(
    "theme",
    (localStorage.getItem("theme") ?? usual) === "dark" ? "light" : "dark",
  );
  useTheme(localStorage.getItem("theme"));
};
part("theme").addEventListener("click", LOCAL_COMMANDS.theme);
for (const closer of all("dialog .close"))
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
useTheme(localStorage.getItem("theme"));
offerLevels((choices) => begin("play", choices, ""));
listenForFiles(open);
addEventListener("hashchange", () => {
  if (!closing) return route();
  closing = false;
  act("enter"); // for a view, in case the board has changed again meanwhile
});
route();
