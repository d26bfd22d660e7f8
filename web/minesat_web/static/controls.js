// The view's commands as buttons, as keys, and as a list for help.

import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Command, View } from "./view.js" */

/** @type {Record<string, string>} the commands of the transport that have a sign and no icon */
const SIGNS = { slower: "−", faster: "+" };

/**
 * A kind of board keeps its buttons, each in its place, whether or not they can be used.
 * @param {View} view
 * @param {(command: Command) => void} run
 */
export function drawControls({ kind, commands, preferences }, run) {
  fill(part("controls"), kind, () =>
    ["transport", "button"].map((group) => {
      const drawn = commands
        .filter((each) => each.group === group)
        .flatMap((command) => {
          const { name, label, about, keys } = command;
          const icon = group === "transport" && !(name in SIGNS) ? name : null;
          const attributes = {
            id: `do-${name}`,
            title: `${about} (${keys[0]})`,
            "aria-label": label,
            "data-icon": icon,
          };
          const element = button(
            attributes,
            () => run(command),
            icon ? "" : (SIGNS[name] ?? label),
          );
          return name === "faster"
            ? [make("output", { id: "speed", "aria-label": "Speed" }), element]
            : [element];
        });
      return make("div", { class: group }, ...drawn);
    }),
  );
  for (const { name, enabled, on } of commands) {
    const element = part(`do-${name}`);
    if (element) setAll(element, { disabled: enabled ? null : "", "aria-pressed": on });
  }
  if (part("speed")) fill(part("speed"), preferences.speed, () => [`${preferences.speed}×`]);
}

/**
 * @param {() => Command[]} onOffer
 * @param {(command: Command, key: string, at: number) => void} press
 */
export function listenToKeys(onOffer, press) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isArrow = event.key.startsWith("Arrow");
    const name = event.key === " " ? "Space" : event.key.replace("Arrow", "");
    const ownKey = ["Space", "Enter"].includes(name) && target.matches("button, a");
    const typing = target.closest("dialog, select, input:not([type=range])");
    if (ownKey || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.shiftKey && isArrow ? `Shift+${name}` : name;
    const command = onOffer().find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    document.body.classList.add("keyboard");
    if (isArrow) part("board").focus({ preventScroll: true });
    press(command, key, event.timeStamp);
  });
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"));
  // After a button is clicked, Space and Enter are for the board again.
  part("app").addEventListener("click", ({ detail, target }) => {
    const clicked = detail > 0 && /** @type {HTMLElement} */ (target).closest("button");
    if (clicked) part("board").focus({ preventScroll: true });
  });
}

/** @param {Command[]} commands */
export function showKeys(commands) {
  const entries = [...Map.groupBy(commands, ({ about }) => about)].flatMap(([about, alike]) => {
    const drawn = alike.flatMap(({ keys }) => keys).map((key) => make("kbd", {}, key));
    return [make("dt", {}, ...drawn), make("dd", {}, about)];
  });
  part("key-list").replaceChildren(...entries);
  /** @type {HTMLDialogElement} */ (part("keys")).showModal();
}
