// How a game ended, or whether an answer was right.

import { button, fill, make, part } from "./dom.js";

/** @import { Act } from "./panel.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {Act} act
 */
export function drawResult({ ending, right, answers, length }, act) {
  fill(part("result"), [ending, right], () => {
    if (!ending) return right === null ? [] : [make("b", {}, right ? "✓ Right" : "✗ Wrong")];
    const { won, verdict, seconds, new_best: isBest } = ending;
    const time = seconds === null ? "" : `${seconds.toFixed(2)} s`;
    return [
      make("b", {}, won ? "Won" : "Lost"),
      make("b", {}, time),
      make("span", {}, verdict),
      isBest ? make("mark", {}, "New best") : "",
    ];
  });
  fill(part("mistakes"), [ending?.mistakes], () =>
    (ending?.mistakes ?? []).map(([move, missed]) =>
      make(
        "li",
        {},
        button({}, () => act("go", move), `Move ${move + 1}: missed ${missed}`),
      ),
    ),
  );
  fill(part("answers"), [answers, answers && length], () =>
    Array.from({ length: answers ? length : 0 }, (_, number) => {
      const given = answers?.[number];
      return make("li", { "data-right": given }, given === undefined ? "" : given ? "✓" : "✗");
    }).slice(0, Math.max(answers?.length ?? 0, 40)),
  );
}
