// A 7-segment display.

import { around, at, rect, shadow } from "../board/shapes.js";
import { setAttribute, svg } from "../dom.js";
import { shine } from "./light.js";

export const shows = "digits";
export const size = { width: 7.5, height: 12, gap: 0 };

/** @param {number} y */
const bar = (y) => `M-2.1 ${y}l.5-.5h3.2l.5.5l-.5.5h-3.2z`;
/** @type {(x: number, y: number) => string} */
const post = (x, y) => `M${x} ${y + 0.15}l.5.5v2.7l-.5.5l-.5-.5v-2.7z`;
const POINT = "M3.3 4a.55.55 0 1 0 1.1 0a.55.55 0 1 0-1.1 0";
/** Segments a to g and the point, for a digit of `size`. */
const SEGMENTS = [
  bar(-4),
  post(2.25, -4),
  post(2.25, 0),
  bar(4),
  post(-2.25, 0),
  post(-2.25, -4),
  bar(0),
  POINT,
];

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part) {
  const colour = part.colour ?? "#f32";
  const box = around(part.elements, 0.6);
  const housing = rect(0, 0, box.width, box.height, {
    fill: "url(#smoked)",
    stroke: "#c9ccc8",
    "stroke-width": 0.35,
    rx: 0.4,
  });
  const node = svg(
    "g",
    { class: "digits", role: "img" },
    at(box, {}, shadow(box.width, box.height), housing),
  );
  const digits = part.elements.map((piece) => {
    const lights = SEGMENTS.map((d) =>
      svg(
        "g",
        { class: "light", opacity: 0, stroke: colour, "stroke-linejoin": "round" },
        svg("path", { d, "stroke-width": 2, opacity: 0.1 }),
        svg("path", { d, "stroke-width": 1, opacity: 0.25 }),
        svg("path", { d, "stroke-width": 0.5, fill: "#ffd9c4" }),
      ),
    );
    const scale = Math.min(piece.width / size.width, piece.height / size.height);
    const dark = svg("path", { d: SEGMENTS.join(""), fill: "#ffffff17" });
    node.append(
      at(piece, {}, svg("g", { transform: `scale(${scale}) translate(-.2) skewX(-7)` }, dark, ...lights)),
    );
    return lights;
  });
  return {
    node,
    /** @param {{ segments: number[][], text: string }} view */
    show({ segments, text }) {
      setAttribute(node, "aria-label", `Display: ${text.trim() || "dark"}`);
      digits.forEach((lights, digit) =>
        lights.forEach((light, index) => shine(light, segments[digit][index])),
      );
    },
  };
}
