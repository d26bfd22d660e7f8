// The agent at work: its stages, its knowledge base, and the form that changes its methods.

import { button, fill, make, part, setAll } from "./dom.js";

/** @import { Act } from "./panel.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {Act} act
 */
export function drawStages({ stages }, act) {
  fill(part("stages"), stages, () => {
    const jumps = stages.map(({ name, steps, state, command }) =>
      button(
        {
          "data-state": state,
          disabled: command ? null : "",
          title: command && "Go to its next step",
        },
        () => act(command),
        make("b", {}, name),
        make("small", {}, state ? `${steps} · ${state}` : `${steps}`),
      ),
    );
    const notes = stages.flatMap(({ name, note }) => (note ? `${name}: ${note}.` : []));
    return jumps.length ? [...jumps, make("p", {}, notes.join(" "))] : [];
  });
}

/**
 * @param {View} view
 * @param {Act} act
 */
export function drawKnowledge(
  { kind, busy, knowledge, preferences: { wide_knowledge: wide } },
  act,
) {
  const list = part("knowledge");
  list.hidden = !(kind === "watch" || (kind === "position" && wide));
  setAll(list, { "data-wide": wide ? "" : null });
  const facts = knowledge.map(({ text, kind, used }) => ({ text, kind, used }));
  fill(list, facts, () => {
    list.scrollLeft = 0;
    const title = { "data-kind": "heading", title: "More room, or less" };
    const rows = facts.map(({ text, kind, used }, number) => {
      const point = () => act("point_at_fact", number);
      const row = button({ "data-kind": kind, "data-used": used, tabindex: -1 }, point, text);
      row.addEventListener("mousemove", () => row.dataset.lit === "true" || point());
      return row;
    });
    return [button(title, () => act("knowledge"), "Knowledge base"), ...rows];
  });
  list.onmouseleave = busy ? null : () => act("point_at_fact", null);
  knowledge.forEach(({ lit }, number) => {
    setAll(list.children[number + 1], { "data-lit": lit });
  });
  const lit = /** @type {HTMLElement | null} */ (list.querySelector("[data-lit=true]"));
  if (lit && !list.matches(":hover")) list.scrollLeft = lit.offsetLeft;
}

/**
 * @param {View["methods"]} methods
 * @param {Act} act
 */
export function chooseMethods(methods, act) {
  const dialog = /** @type {HTMLDialogElement} */ (part("methods"));
  const form = /** @type {HTMLFormElement} */ (dialog.firstElementChild);
  const fields = methods.map(({ name, about, value, options }) => {
    const choices = options.map((option) => new Option(option, option, false, option === value));
    return make("label", {}, `The ${name} ${about}`, make("select", { name }, ...choices));
  });
  part("method-fields").replaceChildren(...fields);
  form.onsubmit = () => act("set_methods", Object.fromEntries(new FormData(form)));
  dialog.showModal();
}
