// Opening and saving the user's files.

import { h } from "./dom.js";
import { Problem } from "./problems.js";

const MAX_BYTES = 2_000_000;

export const A_PICTURE =
  "a picture, which ttrai cannot read. To copy a table from it, choose “Set up a position” in the advisor.";

/** A button that calls `open(text, name)` with a chosen file. The name is ready to stand in a sentence. */
export function fileButton(label, open) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    target.value = ""; // So that a mended file can be chosen again.
    if (file) await open(await readText(file), quoted(file));
  };
  return h("label.button", label, h("input.unseen", { type: "file", "data-key": label, onchange }));
}

function quoted(file) {
  return `“${file.name}”`;
}

function readText(file) {
  if (file.type.startsWith("image/")) throw new Problem(`${quoted(file)} is ${A_PICTURE}`);
  if (file.size > MAX_BYTES) throw new Problem(`${quoted(file)} is too large: the limit is 2 MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader(); // Unlike File.text, it honours a UTF-16 byte-order mark.
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Problem(`${quoted(file)} cannot be read.`));
    reader.readAsText(file);
  });
}

export function saveJson(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
