// Opening and saving the user's files.

import { h } from "./dom.js";
import { Problem } from "./problems.js";

const MAX_BYTES = 2_000_000;

export const A_PICTURE =
  "a picture, which ttrai cannot read. To copy a table from it, choose “Set up a position” in the advisor.";

/** A button that calls `open(text, name)` with a chosen file. The name is ready to stand in a sentence. */
export function fileButton(label, open, mostBytes = MAX_BYTES) {
  return chooser(label, false, async ([file]) => open(await readText(file, mostBytes), quoted(file)));
}

/** A button that calls `open` with {name, read} for each chosen file, in the order of their names. */
export function filesButton(label, open) {
  const byName = (a, b) => a.name.localeCompare(b.name, "en", { numeric: true });
  const entry = (file) => ({ name: file.name, read: () => readText(file, MAX_BYTES) });
  return chooser(label, true, (files) => open(files.sort(byName).map(entry)));
}

function chooser(label, multiple, open) {
  const onchange = async ({ target }) => {
    const files = [...target.files];
    target.value = ""; // So that a mended file can be chosen again.
    if (files.length) await open(files);
  };
  return h("label.button", label, h("input.unseen", { type: "file", multiple, "data-key": label, onchange }));
}

function quoted(file) {
  return `“${file.name}”`;
}

function readText(file, mostBytes) {
  if (file.type.startsWith("image/")) throw new Problem(`${quoted(file)} is ${A_PICTURE}`);
  if (file.size > mostBytes)
    throw new Problem(`${quoted(file)} is too large: the limit is ${mostBytes / 1e6} MB.`);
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
