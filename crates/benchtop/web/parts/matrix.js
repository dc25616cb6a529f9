// An 8x8 LED matrix on its own small board: the BetiBoard's, with its three shift registers, or a bare one.

import { at, circle, corners, print, rect, row, shadow, stops } from "../board/shapes.js";
import { html, setAttribute, svg } from "../dom.js";
import { inRows } from "../widgets/cells.js";
import { looksOf } from "./light.js";

export const shows = "matrix";
export const ribbon = true;

/** In millimetres, from the centre of the block of LEDs. */
const BOARD = { x: 0, y: 6, width: 72, height: 84 };
const BLOCK = 60;
const PITCH = BLOCK / 8;
const LENS = 2.6;
const CHIPS_Y = 38.5;
const PIXELS_A_MM = 10;
/** What red, green and blue LEDs look like. None is a screen's primary. */
const HUES = [
  [255, 34, 20],
  [20, 255, 70],
  [30, 70, 255],
];
/** A screen reader is told of LEDs from this brightness up. */
const NOTICEABLE = 0.3;

const CENTRES = row(8, PITCH).flatMap((y) => row(8, PITCH).map((x) => [x, y]));

/**
 * @param {number} x
 * @param {string} colour that it drives
 */
function drawChip(x, colour) {
  const legs = row(8, 1.5).map((across) => rect(across, 0, 0.65, 7.4, { fill: "#c3cad0", rx: 0.15 }));
  const tracks = row(8, 1.5).map((across) => `M${across} -3v-2.2l${across * 0.9} -2v-2`);
  return at(
    { x, y: CHIPS_Y },
    {},
    svg("path", { d: tracks.join(""), fill: "none", stroke: "#ffffff24", "stroke-width": 0.4 }),
    ...legs,
    shadow(12.6, 4.8),
    rect(0, 0, 12.6, 4.8, { fill: "url(#plastic)", rx: 0.4 }),
    circle(-5.2, 1.3, 0.4, { fill: "#ffffff28" }),
    print(0.3, 0, 1.9, "74HC595", { class: "etched" }),
    print(0, 6, 2, colour),
  );
}

/** @param {import("../protocol.js").Part} part */
function drawStill({ kind, name }) {
  const { width, height } = BOARD;
  const holes = corners(width / 2 - 3.2, height / 2 - 3.2).flatMap(([x, y]) => [
    circle(x, y, 2.1, { fill: "url(#gold)" }),
    circle(x, y, 1.3, { class: "through" }),
  ]);
  const lenses = CENTRES.flatMap(([x, y]) => [
    circle(x, y, LENS + 0.25, { fill: "#000" }),
    circle(x, y, LENS, { fill: "url(#lens)" }),
  ]);
  const below =
    kind === "betiboard"
      ? ["RED", "GREEN", "BLUE"].map((colour, index) => drawChip((index - 1) * 19, colour))
      : [print(0, CHIPS_Y + 1, Math.min(4, 90 / name.length), name)];
  return svg(
    "svg",
    { viewBox: `${-width / 2} ${BOARD.y - height / 2} ${width} ${height}`, "aria-hidden": "true" },
    svg(
      "radialGradient",
      { id: "lens", cx: 0.4, cy: 0.35, r: 0.7 },
      ...stops("#55555a", "#38383c", "#27272a"),
    ),
    at(
      BOARD,
      {},
      rect(0, 0, width, height, { class: "slab", fill: "#14603c", rx: 2.5 }),
      rect(0, 0, width, height, { fill: "url(#sheen)", stroke: "#ffffff30", "stroke-width": 0.25, rx: 2.5 }),
      ...holes,
    ),
    print(0, -33, 2.3, kind === "betiboard" ? "BETIBOARD · 8×8 RGB" : "8×8"),
    ...below,
    shadow(BLOCK + 1.2, BLOCK + 1.4),
    rect(0, 0, BLOCK + 1, BLOCK + 1, { fill: "#d8d6cf", rx: 0.7 }),
    rect(0, 0, BLOCK, BLOCK, { fill: "url(#smoked)", rx: 0.4 }),
    ...lenses,
  );
}

/**
 * A halo on the block, and in it a lens that is whiter where the die shines through.
 * @param {CanvasRenderingContext2D} pen in millimetres
 * @param {number[]} centre
 * @param {number[]} looks of red, green and blue
 */
function paintLed(pen, [x, y], looks) {
  const strength = Math.max(...looks);
  if (strength === 0) return;
  const hue = [0, 1, 2].map((channel) =>
    HUES.reduce((sum, tint, die) => sum + (tint[channel] * looks[die]) / strength, 0),
  );
  /** @type {(white: number, opacity: number) => string} */
  const tint = (white, opacity) =>
    `rgb(${hue.map((level) => level + (255 - level) * white * strength).join(" ")} / ${opacity * strength})`;
  const reach = PITCH * 1.1;
  const light = pen.createRadialGradient(x, y, 0, x, y, reach);
  const rings = [
    [0, 0.72, 1],
    [LENS * 0.45, 0.34, 1],
    [LENS * 0.96, 0.02, 0.95],
    [LENS * 1.08, 0, 0.42],
    [LENS * 1.7, 0, 0.13],
    [reach, 0, 0],
  ];
  for (const [radius, white, opacity] of rings) light.addColorStop(radius / reach, tint(white, opacity));
  pen.fillStyle = light;
  pen.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
}

/**
 * Where the block of LEDs begins, and how far apart they are.
 * @param {DOMRect} canvas
 */
export function placeOfLeds({ left, top, width }) {
  const scale = width / BOARD.width;
  const [across, down] = [BOARD.width - BLOCK, BOARD.height - BLOCK - 2 * BOARD.y];
  return { left: left + (across / 2) * scale, top: top + (down / 2) * scale, pitch: PITCH * scale };
}

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part) {
  const { width, height } = BOARD;
  const canvas = html("canvas", { width: width * PIXELS_A_MM, height: height * PIXELS_A_MM, role: "img" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(PIXELS_A_MM, PIXELS_A_MM);
  pen.translate(width / 2, height / 2 - BOARD.y);
  pen.globalCompositeOperation = "lighter";
  let shown = "";
  return {
    node: html("section", { class: "matrix" }, html("div", {}, drawStill(part), canvas)),
    /** @param {{ leds: number[][] }} view */
    show({ leds }) {
      const looks = leds.map((led) => led.map(looksOf));
      if (looks.join() === shown) return;
      shown = looks.join();
      pen.clearRect(-width, -height, 2 * width, 2 * height);
      looks.forEach((led, index) => paintLed(pen, CENTRES[index], led));
      const lit = looks.map((led) => (Math.max(...led) >= NOTICEABLE ? "1" : "0"));
      setAttribute(canvas, "aria-label", `Matrix: ${inRows(8, lit)}`);
    },
  };
}
