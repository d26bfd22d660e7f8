// The commands as buttons, as keys, and as a list for help.

import { commandsOf } from "./commands.js";
import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Command } from "./commands.js" */
/** @import { View } from "./view.js" */
/** @typedef {(does: Command["does"], at?: number) => void} Run */

/** @type {Record<string, string>} */
const SIGNS = { Slower: "−", Faster: "+" };

/**
 * A kind of session keeps its buttons, each in its place, whether or not they can be used.
 * @param {View} view
 * @param {Run} run
 * @param {Record<string, boolean>} toggles of the page's own
 */
export function drawControls(view, run, toggles) {
  const commands = commandsOf(view.kind).filter((command) => command.place);
  fill(part("controls"), view.kind, () =>
    ["transport", "button"].map((place) => {
      const buttons = commands.filter((command) => command.place === place);
      const drawn = buttons.map(({ name, keys, does, icon }) => {
        const attributes = { title: `${name} (${keys[0]})`, "aria-label": name, "data-icon": icon };
        return button(attributes, () => run(does), icon ? "" : (SIGNS[name] ?? name));
      });
      if (place === "transport" && buttons.some(({ name }) => name in SIGNS))
        drawn.splice(-1, 0, make("output", { id: "speed", "aria-label": "Speed" }));
      return make("div", { class: place }, ...drawn);
    }),
  );
  for (const { name, does, when, on } of commands) {
    const element = part("controls").querySelector(`[aria-label="${name}"]`);
    const disabled = when && !when(view) ? "" : null;
    if (element) setAll(element, { disabled, "aria-pressed": on?.(view) ?? toggles[does[0]] });
  }
  if (part("speed")) fill(part("speed"), view.speed, () => [`${view.speed}×`]);
}

/**
 * @param {() => string | undefined} kindOnShow
 * @param {Run} run
 */
export function listenToKeys(kindOnShow, run) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const name = event.key === " " ? "Space" : event.key;
    const ownKey = ["Space", "Enter"].includes(name) && target.matches("button, a");
    const typing = target.closest("dialog, select, input:not([type=range])");
    const kind = kindOnShow();
    if (!kind || ownKey || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressed = event.shiftKey && name.startsWith("Arrow") ? `Shift+${name}` : name;
    const command = commandsOf(kind).find(({ keys }) => keys.includes(pressed));
    if (!command) return;
    event.preventDefault();
    document.body.classList.add("keyboard");
    if (name.includes("Arrow")) part("board").focus({ preventScroll: true });
    run(command.does, event.timeStamp);
  });
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  // After a button is clicked, Space and Enter are for the board again.
  part("desk").addEventListener("click", ({ detail, target }) => {
    const clicked = detail > 0 && /** @type {HTMLElement} */ (target).closest("button");
    if (clicked) part("board").focus({ preventScroll: true });
  });
}

/** @param {string} kind */
export function showKeys(kind) {
  const entries = [...Map.groupBy(commandsOf(kind), ({ name }) => name)].flatMap(
    ([name, alike]) => {
      const keys = [...new Set(alike.flatMap((command) => command.keys))];
      const drawn = keys.map((key) => make("kbd", {}, key.replace("Arrow", "")));
      return [make("dt", {}, ...drawn), make("dd", {}, name)];
    },
  );
  part("key-list").replaceChildren(...entries);
  /** @type {HTMLDialogElement} */ (part("keys")).showModal();
}
