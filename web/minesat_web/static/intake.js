// Whatever is pasted, dropped or chosen, anywhere on the page.

import { part } from "./dom.js";

const PASTED = "the pasted text";

/** @param {(name: string, data: Blob | string) => void} open */
export function listenForFiles(open) {
  /** @param {DataTransfer | null} transfer */
  function take(transfer) {
    const [file, text] = [transfer?.files[0], transfer?.getData("text/plain")];
    if (file) open(file.name, file);
    else if (text) open(PASTED, text);
  }

  addEventListener("paste", (event) => {
    const inField = /** @type {HTMLElement} */ (event.target).matches?.(
      "input:not(#pasted, #seek)",
    );
    if (inField && !event.clipboardData?.files.length) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    take(event.dataTransfer);
  });

  const [chooser, typed] = /** @type {HTMLInputElement[]} */ ([part("file"), part("pasted")]);
  for (const id of ["browse", "another"]) part(id).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) open(file.name, file);
    chooser.value = "";
  });
  typed.addEventListener("keydown", ({ key }) => key === "Enter" && open(PASTED, typed.value));
}
