// The drawings of "Try this". Each colour bears the symbol that the board prints for it.

import { svg } from "../lib/dom.js";
import { SYMBOLS } from "../parts/art.js";

export const FLAG = "M-9 13v-26h20l-5 7 5 7h-17v12z";
const ARROW = "M0-13l11 13h-7v13h-8v-13h-7z";
const STAR = "M0-13l3.6 8.3 9 .9-6.8 6 2 8.8-7.8-4.6-7.8 4.6 2-8.8-6.8-6 9-.9z";

function icon(d, degrees = 0) {
  const path = svg("path", { d, transform: `rotate(${degrees})` });
  return svg("svg.icon", { viewBox: "-15 -15 30 30", "aria-hidden": true }, path);
}

/** It points this many degrees clockwise from up. */
export const arrow = (degrees) => icon(ARROW, degrees);
export const flag = () => icon(FLAG);
export const star = () => icon(STAR);

/** A car seen from above, about the origin. */
export function car(color, length = 32, attributes = {}) {
  return svg(
    "g.wagon",
    { "data-color": color, ...attributes },
    svg("rect", { x: -length / 2, y: -11, width: length, height: 22, rx: 4 }),
    SYMBOLS[color] && svg("path", { d: SYMBOLS[color], transform: "scale(1.5)" }),
  );
}

/** A car seen from the side. */
export function wagon(color) {
  const wheels = [-9, 9].map((cx) => svg("circle", { cx, cy: 13, r: 4 }));
  return svg(
    "svg.side-view",
    { viewBox: "-18 -13 36 31", role: "img", "aria-label": color },
    wheels,
    car(color),
  );
}
