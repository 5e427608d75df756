// Train cards. A set of them is an object from colour to count, as in the service's JSON.

import { button, h, svg } from "../lib/dom.js";
import { capital, listed, plural } from "../lib/words.js";
import { CARS, SYMBOLS, TICKET } from "./art.js";

export const PLAIN_COLORS = ["red", "orange", "yellow", "green", "blue", "purple", "black", "white"];
export const COLORS = [...PLAIN_COLORS, "locomotive"];

export function countOf(cards) {
  return Object.values(cards).reduce((sum, count) => sum + count, 0);
}

export function spread(cards) {
  return COLORS.flatMap((color) => Array(cards[color] ?? 0).fill(color));
}

export function gather(colors) {
  const held = COLORS.filter((color) => colors.includes(color));
  return Object.fromEntries(held.map((color) => [color, colors.filter((one) => one === color).length]));
}

export function without(cards, colors) {
  const taken = gather(colors);
  return Object.fromEntries(Object.entries(cards).map(([color, count]) => [color, count - (taken[color] ?? 0)]));
}

export function cardWords(cards) {
  const named = (color) =>
    color === "locomotive" ? plural(cards[color], color) : `${cards[color]} ${color}`;
  return listed(COLORS.filter((color) => cards[color]).map(named));
}

function symbol(color) {
  return svg(
    "svg.symbol",
    { viewBox: "-6 -6 12 12", "aria-hidden": true },
    svg("path", { d: SYMBOLS[color] }),
  );
}

function face(color, count) {
  const drawing = color === "tickets" ? TICKET : (CARS[color] ?? CARS.locomotive);
  return [
    SYMBOLS[color] && symbol(color),
    svg("svg.car", { viewBox: "0 0 96 48", "aria-hidden": true }, svg("path", { d: drawing })),
    h("span.name", color === "locomotive" ? "Loco" : capital(color)),
    Number.isInteger(count) && h("span.count", count),
  ];
}

/** The colour may also be "deck" or "tickets", for the back of a deck. */
export function card(color, count) {
  const label = Number.isInteger(count) ? `${count} ${color}` : color;
  return h("span.card", { "data-color": color, role: "img", "aria-label": label }, face(color, count));
}

/** `mark` is a short label, such as a hint's rank, to pin on the card. */
export function cardButton(color, action, { count, mark, ...attributes }) {
  const parts = [face(color, count), mark && h("span.mark", { "data-kind": mark.kind }, mark.label)];
  return button(parts, action, { kind: "card", "data-color": color, ...attributes });
}

/** A colour's symbol on a small tile. */
export function chip(color) {
  return h("span.chip", { "data-color": color, title: color }, SYMBOLS[color] && symbol(color));
}

export function chips(cards) {
  return h("span.chips", { "aria-hidden": true }, spread(cards).map(chip));
}
