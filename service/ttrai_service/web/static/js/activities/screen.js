// "Try this": the race and three activities, for a child with an adult beside them.

import { fill, h } from "../lib/dom.js";
import { arrow, flag, wagon } from "./art.js";
import { openLine } from "./line.js";
import { openPatterns } from "./patterns.js";
import { openRace } from "./race.js";
import { openSaying } from "./saying.js";
import { Stage } from "./stage.js";

const row = (...colors) =>
  h(
    "span.wagons",
    colors.map((color) => (color ? wagon(color) : h("span.gap", "?"))),
  );

const ACTIVITIES = new Map([
  ["race", { title: "Race", open: openRace, picture: () => [row("blue", "red"), flag()] }],
  ["line", { title: "Lay a line", open: openLine, picture: () => row("green", "green", "yellow") }],
  ["way", { title: "Which way?", open: openSaying, picture: () => [0, 90, 180, 270].map(arrow) }],
  ["patterns", { title: "Patterns", open: openPatterns, picture: () => row("red", "blue", "red", null) }],
]);

export async function openActivities(root, signal, name) {
  const activity = ACTIVITIES.get(name);
  document.title = `${activity?.title ?? "Try this"} · ttrai`;
  if (!activity) return fill(root, menu());
  const stage = new Stage(activity.title, signal);
  await activity.open(stage);
  fill(root, stage.element);
  stage.focus();
}

function menu() {
  const tile = ([name, { title, picture }]) =>
    h("a.button", { href: `#/try/${name}` }, h("span.tile-art", { "aria-hidden": true }, picture()), title);
  return h("div.try.try-menu", h("h1", "Try this"), h("div.tiles", [...ACTIVITIES].map(tile)));
}
