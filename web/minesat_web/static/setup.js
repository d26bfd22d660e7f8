// The form that chooses a board. What was chosen last for each job is remembered.

import { all, button, make, part } from "./dom.js";
import { complain } from "./notices.js";
import { address, request } from "./server.js";

/** @typedef {Record<string, string | number | boolean | null>} Choices */

const form = /** @type {HTMLFormElement} */ (part("choices"));
const dialog = /** @type {HTMLDialogElement} */ (part("setup"));
/** @type {Promise<{levels: Record<string, number[]>, topics: Record<string, string>}>} */
const offered = request(address("choices"), "");
/** @type {Record<string, string>} */
const FIRST_LEVELS = { play: "intermediate", drill: "intermediate" };

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {number[]} level */
const sized = ([width, height, mines]) => ({ width, height, mines });

/**
 * @param {string} job
 * @returns {Promise<Choices>}
 */
export async function lastChoices(job) {
  const kept = localStorage.getItem(`choices for ${job}`);
  return kept ? JSON.parse(kept) : sized((await offered).levels[FIRST_LEVELS[job] ?? "expert"]);
}

/** @param {Choices} choices */
function put(choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (typeof value === "boolean") field(name).checked = value;
    else field(name).value = `${value ?? ""}`;
  }
}

/** @returns {Choices} */
function chosen() {
  const names = [
    "width",
    "height",
    "mines",
    "rule",
    "seed",
    "no_guess",
    "difficulty",
    "fair",
    "skip_trivial",
    "efficient",
    "topic",
    "questions",
    "own",
  ];
  return Object.fromEntries(
    names.map((name) => {
      const { type, value, checked } = field(name);
      if (type === "checkbox") return [name, checked];
      // A seed may have more digits than a number here can hold.
      if (type !== "number") return [name, value.trim()];
      return [name, value === "" ? null : Number(value)];
    }),
  );
}

/** @param {(level: number[]) => void} choose */
async function levelButtons(choose) {
  return Object.entries((await offered).levels).map(([name, level]) =>
    button({ value: level }, () => choose(level), name[0].toUpperCase() + name.slice(1)),
  );
}

/**
 * One click starts a game of that level, with whatever else was chosen last.
 * @param {(choices: Choices) => void} start
 */
export async function offerLevels(start) {
  const buttons = await levelButtons(async (level) => {
    const choices = { ...(await lastChoices("play")), ...sized(level) };
    localStorage.setItem("choices for play", JSON.stringify(choices));
    start(choices);
  });
  part("quick-levels").replaceChildren(...buttons);
}

/**
 * @param {string} job
 * @param {(choices: Choices) => Promise<boolean>} start says whether they were taken
 */
export async function chooseBoard(job, start) {
  const { topics } = await offered;
  part("levels").replaceChildren(...(await levelButtons((level) => put(sized(level)))));
  if (part("topics").children.length === 1)
    part("topics").append(
      ...Object.entries(topics).map(([value, text]) => make("option", { value }, text)),
    );
  for (const element of all("[data-for]")) element.hidden = !element.dataset.for?.includes(job);
  part("setup-title").textContent = job === "drill" ? "Choose the questions" : "Choose a board";
  form.reset();
  put(await lastChoices(job));
  complain("setup");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const choices = chosen();
    form.inert = true;
    const started = await start(choices);
    form.inert = false;
    if (!started) return field("width").focus();
    localStorage.setItem(`choices for ${job}`, JSON.stringify({ ...choices, seed: "" }));
    dialog.close();
    part("board").focus({ preventScroll: true });
  };
  dialog.showModal();
}
