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
    const jumps = stages.map(({ name, steps, state, command }) => {
      const tally = `${steps} ${steps === 1 ? "step" : "steps"}`;
      const words = [make("b", {}, name), make("small", {}, tally)];
      if (!command) return make("div", { "data-state": state }, ...words);
      const attributes = { "data-state": state, title: "Go to its next step" };
      return button(attributes, () => act(command), ...words);
    });
    const notes = stages.flatMap(({ name, note }) => (note ? `${name}: ${note}.` : []));
    return jumps.length ? [...jumps, make("p", {}, notes.join(" "))] : [];
  });
}

/**
 * @param {View} view
 * @param {Act} act
 */
export function drawKnowledge({ kind, knowledge, preferences: { wide_knowledge: wide } }, act) {
  const panes = part("knowledge");
  panes.hidden = !["watch", "position"].includes(kind);
  setAll(panes, { "data-size": wide ? "wide" : kind === "watch" ? "usual" : "shut" });
  const facts = knowledge.map(({ lit, ...fact }) => fact);
  fill(panes, facts, () => {
    const rows = facts.map(({ text, kind, used }, number) => {
      const point = () => act("point_at_fact", number);
      const marks = { id: `fact-${number}`, "data-kind": kind, "data-used": used, tabindex: -1 };
      const row = button(marks, point, text);
      row.addEventListener("mousemove", () => row.dataset.lit === "true" || point());
      return row;
    });
    const title = button(
      { title: "More room, or less (b)" },
      () => act("knowledge"),
      "Knowledge base",
    );
    return ["state", "work", "constraints"].map((name) =>
      make(
        "div",
        {},
        ...(name === "state" ? [title] : []),
        ...rows.filter((_, n) => facts[n].section === name),
      ),
    );
  });
  panes.onmouseleave = facts.length ? () => act("point_at_fact", null) : null;
  knowledge.forEach(({ lit }, number) => {
    setAll(part(`fact-${number}`), { "data-lit": lit });
  });
  for (const pane of panes.matches(":hover") ? [] : panes.children) {
    const lit = /** @type {HTMLElement | null} */ (pane.querySelector("[data-lit=true]"));
    if (lit) pane.scrollTop = lit.offsetTop;
  }
}

/**
 * @param {View["methods"]} methods
 * @param {(chosen: object) => void} choose
 */
export function chooseMethods(methods, choose) {
  const dialog = /** @type {HTMLDialogElement} */ (part("methods"));
  const form = /** @type {HTMLFormElement} */ (dialog.firstElementChild);
  const fields = methods.map(({ name, about, value, options }) => {
    const choices = options.map((option) => new Option(option, option, false, option === value));
    return make("label", {}, `The ${name} ${about}`, make("select", { name }, ...choices));
  });
  part("method-fields").replaceChildren(...fields);
  form.onsubmit = () => choose(Object.fromEntries(new FormData(form)));
  dialog.showModal();
}
