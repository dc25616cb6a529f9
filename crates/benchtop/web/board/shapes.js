// Shapes and materials for drawing hardware. Lengths are in millimetres, and a position is always a centre.

import { svg } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Box } from "../protocol.js" */

/** @type {(x: number, y: number, width: number, height: number, attributes: Attributes) => SVGElement} */
export const rect = (x, y, width, height, attributes) =>
  svg("rect", { x: x - width / 2, y: y - height / 2, width, height, ...attributes });

/** @type {(x: number, y: number, radius: number, attributes: Attributes) => SVGElement} */
export const circle = (cx, cy, r, attributes) => svg("circle", { cx, cy, r, ...attributes });

/** @type {(x: number, y: number, size: number, text: string, attributes?: Attributes) => SVGElement} */
export const print = (x, y, size, text, attributes) =>
  svg("text", { x, y: y + size * 0.36, "font-size": size, class: "silk", ...attributes }, text);

/** @type {(place: { x: number, y: number }, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const at = ({ x, y }, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, ...children);

/**
 * Like `at`, and turned by quarter turns clockwise.
 * @type {(place: { x: number, y: number }, turns: number, ...children: Child[]) => SVGElement}
 */
export const turned = ({ x, y }, turns, ...children) =>
  svg("g", { transform: `translate(${x} ${y}) rotate(${turns * 90})` }, ...children);

/** @type {(width: number, height: number) => SVGElement} */
export const shadow = (width, height) =>
  rect(0.3, 0.55, width + 0.3, height + 0.3, { fill: "#0006", rx: 0.7 });

/** @type {(x: number, y: number) => number[][]} */
export const corners = (x, y) => [-y, y].flatMap((down) => [-x, x].map((across) => [across, down]));

/**
 * Positions `pitch` apart, centred on 0.
 * @type {(count: number, pitch: number) => number[]}
 */
export const row = (count, pitch) =>
  Array.from({ length: count }, (_, index) => (index - (count - 1) / 2) * pitch);

/**
 * The box that holds all of `boxes`.
 * @param {Box[]} boxes
 * @param {number} margin
 * @returns {Box}
 */
export function around(boxes, margin) {
  const left = Math.min(...boxes.map((box) => box.x - box.width / 2)) - margin;
  const right = Math.max(...boxes.map((box) => box.x + box.width / 2)) + margin;
  const top = Math.min(...boxes.map((box) => box.y - box.height / 2)) - margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height / 2)) + margin;
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** @param {string[]} colours */
export const stops = (...colours) =>
  colours.map((colour, index) => svg("stop", { offset: index / (colours.length - 1), "stop-color": colour }));

/** The paints that shapes name with `url(#…)`. Light falls from the top left. */
export function materials() {
  const diagonal = { x2: 1, y2: 1 };
  return svg(
    "defs",
    {},
    svg("linearGradient", { id: "steel", ...diagonal }, ...stops("#eef1f3", "#b4bcc3", "#d3d9dd", "#8d969e")),
    svg("linearGradient", { id: "gold", ...diagonal }, ...stops("#f6df9a", "#c79a3e", "#e5c46d")),
    svg("linearGradient", { id: "plastic", ...diagonal }, ...stops("#34373c", "#1c1e21", "#131416")),
    svg("linearGradient", { id: "smoked", x2: 0.2, y2: 1 }, ...stops("#2a2526", "#141112", "#0d0b0c")),
    svg("linearGradient", { id: "sheen", ...diagonal }, ...stops("#ffffff24", "#ffffff00", "#00000040")),
    svg(
      "radialGradient",
      { id: "dome", cx: 0.35, cy: 0.3, r: 0.8 },
      ...stops("#5b5f66", "#202226", "#0c0d0e"),
    ),
  );
}
