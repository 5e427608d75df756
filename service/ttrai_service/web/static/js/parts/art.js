// The drawings on the cards, as SVG path data.

/** The sign that the board prints on each colour's spaces, drawn about the origin. */
export const SYMBOLS = {
  red: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
  orange: "M0-4.5l4.7 8.2h-9.4z",
  yellow: "M0-5l1.3 3.3 3.5.2-2.7 2.2.9 3.4-3-1.9-3 1.9.9-3.4-2.7-2.2 3.5-.2z",
  green: "M-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z",
  blue: "M-3.5-3.5h7v7h-7z",
  purple: "M0-5l3.8 5-3.8 5-3.8-5z",
  black: "M0-2l2-2 2 2-2 2 2 2-2 2-2-2-2 2-2-2 2-2-2-2 2-2z",
  white: "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0zm1.6 0a2.6 2.6 0 1 1 5.2 0a2.6 2.6 0 1 1-5.2 0z",
  locomotive: "M-5-4h4.5v2.5h2.3v-2.5h2v2.5h.7v3l1 1.5h-1.5a1.3 1.3 0 0 1-2.6 0h-2a2 2 0 0 1-4 0h-.4z",
};

const holes = (lefts, top, width, height) =>
  lefts.map((x) => `M${x} ${top}h${width}v${height}h-${width}z`).join("");
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0-${2 * r} 0z`;
const wheel = (x, y, r) => disc(x, y, r) + disc(x, y, r / 3);
const BOGIES = `M2 33h92v3H2z${[17, 28, 68, 79].map((x) => wheel(x, 41, 5)).join("")}`;

/** A different car for each colour, in a box of 96 by 48. */
export const CARS = {
  red: `M10 13h26V6h-3V3h30v3h-3v7h26v3h-4v16H14V16h-4z${holes([40, 50], 7, 6, 5)}${holes([21, 35, 53, 67], 19, 8, 7)}${BOGIES}`,
  orange: `M6 9h84v3h-2v20H8V12H6z${holes([15, 23, 31, 63, 71, 79], 14, 2, 16)}M38 14h20v16H38zM40 16h16v12H40z${BOGIES}`,
  yellow: `M8 12q40-8 80 0v20H8z${[15, 20, 25].map((y) => holes([13, 55], y, 28, 2)).join("")}M45 14h6v16h-6z${BOGIES}`,
  green: `${[24, 36, 48, 60, 72].map((x) => wheel(x, 26, 5.7)).join("")}${[30, 42, 54, 66].map((x) => wheel(x, 15.5, 5.7)).join("")}${holes([13, 80], 9, 3, 23)}${BOGIES}`,
  blue: `M4 14q2-5 12-5h4V6h56v3h4q10 0 12 5h-4v18H8V14z${holes([13, 25, 37, 51, 63, 75], 16, 8, 8)}${BOGIES}`,
  purple: `M18 11h23V5h14v6h23a10.5 10.5 0 0 1 0 21H18a10.5 10.5 0 0 1 0-21z${holes([25, 69], 12, 2, 19)}${disc(48, 21.5, 4)}${BOGIES}`,
  black: `M12 13l9-6 7 3 10-6 9 4 9-4 10 5 8-2 10 6zM6 15h84l-8 17H14z${holes([23, 39, 55, 71], 18, 2, 12)}${BOGIES}`,
  white: `M8 10h6V6h12v4h44V6h12v4h6v22H8z${holes([39, 47, 55], 13, 2, 17)}${holes([14, 64], 15, 18, 5)}${BOGIES}`,
  locomotive: `M4 5h30v3h-2v8h10v-3a4 4 0 0 1 8 0v3h17v-5l-4-8h15l-4 8v5h4a8 8 0 0 1 3 15l13 13H80l-3-10H52l-2-5H7V8H4zM12 11h14v9H12z${wheel(18, 38, 8.5)}${wheel(38, 38, 8.5)}${wheel(58, 41, 5)}${wheel(70, 41, 5)}`,
};

export const TICKET = `M14 6h68v12a6 6 0 0 0 0 12v12H14V30a6 6 0 0 0 0-12z${wheel(32, 30, 5)}${wheel(64, 18, 5)}M39 26l17-6 1 2.5-17 6z`;
