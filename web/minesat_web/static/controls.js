// The view's commands as buttons, as keys, and as a list for help.

import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Command, View } from "./view.js" */

/** @type {Record<string, string>} the commands of the transport that have a sign and no icon */
const SIGNS = { slower: "−", faster: "+" };

/**
 * A kind of board keeps a place for each of its buttons, which is empty while it does not apply.
 * @param {View} view
 * @param {(command: Command) => void} run
 */
export function drawControls({ kind, commands, preferences }, run) {
  /** @param {Command} command */
  function buttonFor(command) {
    const { name, label, about, keys, group } = command;
    const icon = group === "transport" && !(name in SIGNS) ? name : null;
    const attributes = { id: `do-${name}`, title: `${about} (${keys[0]})`, "aria-label": label };
    const words = icon ? "" : (SIGNS[name] ?? label);
    return button({ ...attributes, "data-icon": icon }, () => run(command), words);
  }
  /** @param {string} group */
  const inGroup = (group) => commands.filter((each) => each.group === group);
  const [why, others] = [true, false].map((is) =>
    inGroup("button").filter(({ name }) => (name === "why") === is),
  );
  const offered = inGroup("menu").filter(({ enabled }) => enabled);
  const parts = { transport: inGroup("transport"), buttons: others, why, menu: offered };
  for (const [id, shown] of Object.entries(parts))
    fill(part(id), [kind, shown.map(({ name }) => name)], () => shown.map(buttonFor));
  for (const { name, enabled, on } of commands) {
    const element = part(`do-${name}`);
    if (element) setAll(element, { "data-idle": enabled ? null : "", "aria-pressed": on });
  }
  const [primary] = inGroup("primary");
  fill(part("primary"), primary?.label ?? "", () => [primary?.label ?? ""]);
  setAll(part("primary"), { "data-idle": primary ? null : "" });
  setAll(part("open-menu"), { "data-idle": offered.length ? null : "" });
  part("primary").onclick = () => run(primary);
  if (part("do-faster")) setAll(part("do-faster"), { "data-speed": `${preferences.speed}×` });
}

/** The second click of a double click does nothing if another button has come under it. */
export function guardDoubleClicks() {
  let first = "";
  /** @param {MouseEvent} event */
  function guard(event) {
    const clicked = /** @type {HTMLElement} */ (event.target).closest("button");
    const name = `${part("app").dataset.kind} ${clicked?.id} ${clicked?.textContent}`;
    if (event.detail < 2) first = name;
    else if (name !== first) event.stopPropagation();
  }
  addEventListener("click", guard, { capture: true });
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
    const inMenu = part("menu").matches(":popover-open");
    const typing = inMenu || target.closest("dialog, select, input:not([type=range])");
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
    if (/** @type {HTMLElement} */ (target).closest("#menu")) part("menu").hidePopover();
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
