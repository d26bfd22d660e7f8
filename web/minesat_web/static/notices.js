// Brief messages, and problems beside what caused them.

import { all, make, part } from "./dom.js";

const MILLISECONDS_A_LETTER = 70;
const MOST_SHOWN = 2;

/** @param {string} text */
export function notify(text) {
  const notice = make("p", {}, text);
  const others = [...part("notices").children].filter((other) => other.textContent !== text);
  part("notices").replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
  setTimeout(() => notice.remove(), 3000 + MILLISECONDS_A_LETTER * text.length);
}

export function dismissNotices() {
  part("notices").replaceChildren();
}

/**
 * With no text, it takes the last problem away.
 * @param {string} about
 */
export function complain(about, text = "") {
  const places = all("[data-problem]").filter((element) => element.dataset.problem === about);
  for (const place of places) place.textContent = text;
  if (text && !places.length) notify(text);
}
