// The things on a board that are only drawn: chips, connectors and lettering.

import { at, circle, print, rect, row, shadow, turned } from "./shapes.js";
import { mouth } from "./sockets.js";

/** @import { Board, Feature } from "../protocol.js" */
/** @typedef {(width: number, height: number, label: string) => SVGElement[]} Shape */

const [STEEL, GOLD, PLASTIC] = ["steel", "gold", "plastic"].map((name) => ({
  fill: `url(#${name})`,
  rx: 0.4,
}));
const DARK = { fill: "#0b0c0e", rx: 0.15 };
const SOLDER = { fill: "#c3cad0" };

/**
 * A row of legs behind a connector.
 * @type {(count: number, pitch: number, height: number) => SVGElement[]}
 */
const legs = (count, pitch, height) =>
  row(count, pitch).map((x) => rect(x, height / 2, pitch * 0.4, 2, SOLDER));

/**
 * A D-shaped socket between two screw posts.
 * @type {(colour: string) => Shape}
 */
const dSub = (colour) => (width, height) => {
  const front = -height / 2 + 4.5;
  return [
    at({ x: 0, y: 2.25 }, {}, shadow(width, height - 4.5)),
    ...row(2, width - 6).map((x) => rect(x, front - 2, 4.2, 4, STEEL)),
    rect(0, front - 2.25, width * 0.54, 4.5, STEEL),
    rect(0, 2.25, width, height - 4.5, { fill: colour, rx: 0.6 }),
    rect(0, 2.25, width, height - 4.5, { fill: "url(#sheen)", rx: 0.6 }),
    rect(0, front, width, 0.9, STEEL),
    ...row(2, width - 6).flatMap((x) => [circle(x, 2.8, 1.6, STEEL), circle(x, 2.8, 0.7, DARK)]),
    ...row(5, width * 0.08).map((x) => rect(x, height / 2 - 1.6, 0.6, 3.2, SOLDER)),
  ];
};

/**
 * A socket in a folded steel shell.
 * @type {Shape}
 */
const shell = (width, height) => [
  ...legs(4, width / 6, height),
  shadow(width, height),
  rect(0, 0, width, height, STEEL),
  rect(0, -height / 2 + 0.3, width + 0.6, 0.6, { fill: "#7d868e", rx: 0.3 }),
  ...row(2, width * 0.46).map((x) =>
    rect(x, -height * 0.1, width * 0.13, height * 0.26, { fill: "#394047", rx: 0.2 }),
  ),
  rect(0, height * 0.3, 0.15, height * 0.4, { fill: "#0005" }),
];

/**
 * Drawn with the mouth up, and then turned to the nearest edge.
 * @type {Record<string, Shape>}
 */
const CONNECTORS = {
  pmod: (width, height) => [
    ...row(6, 2.54).flatMap((x) => [
      circle(x, height / 2 + 1.2, 0.75, GOLD),
      rect(x, height / 2, 0.6, 2.6, SOLDER),
    ]),
    shadow(width, height),
    rect(0, 0, width, height, PLASTIC),
    ...row(5, 2.54).map((x) => rect(x, 0, 0.12, height, { fill: "#ffffff14" })),
    ...row(6, 2.54).map((x) => rect(x, -height / 2 + 0.7, 1.2, 0.8, { fill: "#000" })),
  ],
  vga: dSub("#2456c4"),
  serial: dSub("#202226"),
  usb: shell,
  ps2: shell,
  ethernet: shell,
  audio: (width, height, label) => {
    const fill = { MIC: "#e58fb0", IN: "#5b9bd8", OUT: "#7cc36a" }[label] ?? "#26282c";
    return [
      shadow(width, height),
      rect(0, -height / 2 - 1, width * 0.6, 2.6, { fill, rx: 0.5 }),
      ...[fill, "url(#sheen)"].map((paint) => rect(0, 0, width, height, { fill: paint, rx: 0.6 })),
      ...row(2, width * 0.5).map((x) => rect(x, height * 0.2, 0.8, height * 0.3, SOLDER)),
    ];
  },
  connector: (width, height) => [
    ...legs(Math.floor(width / 1.27) - 6, 1.27, height),
    shadow(width, height),
    rect(0, 0, width, height, { fill: "#ddd6c1", rx: 0.5 }),
    rect(0, -height * 0.12, width - 6, height * 0.36, DARK),
    ...row(Math.floor(width / 1.27) - 6, 1.27).map((x) =>
      rect(x, -height * 0.12, 0.45, height * 0.24, { fill: "#d8b45c" }),
    ),
  ],
};

/** @type {Record<string, Shape>} */
const UPRIGHT = {
  chip(width, height, label) {
    const lines = label.split("\n");
    const size = Math.min(2.6, height / 3, (width * 1.15) / Math.max(...lines.map((line) => line.length)));
    // Square chips are ball grids, whose contacts are hidden; the others have legs.
    const pins = width === height ? [] : row(Math.floor(width / 0.9) - 1, 0.9);
    return [
      ...pins.map((x) => rect(x, 0, 0.4, height + 2, SOLDER)),
      shadow(width, height),
      rect(0, 0, width, height, { ...PLASTIC, stroke: "#ffffff1f", "stroke-width": 0.2 }),
      circle(1.2 - width / 2, 1.2 - height / 2, 0.45, { fill: "#ffffff30" }),
      ...row(lines.length, size * 1.4).map((y, line) =>
        print(0, y, line ? size * 0.8 : size, lines[line], { class: "etched" }),
      ),
    ];
  },
  dip: (width, height, label) => [
    ...row(Math.round(width / 2.54), 2.54).map((x) => rect(x, 0, 1.2, height + 2, { ...SOLDER, rx: 0.3 })),
    shadow(width, height),
    rect(0, 0, width, height, PLASTIC),
    circle(1.8 - width / 2, height / 2 - 1.8, 0.7, { fill: "#ffffff30" }),
    print(0, 0, 2.6, label, { class: "etched" }),
  ],
  crystal: (width, height, label) => [
    shadow(width, height),
    rect(0, 0, width, height, { fill: "#6b5a3c", rx: 0.4 }),
    rect(0, 0, width - 0.8, height - 0.8, { ...STEEL, rx: 0.8 }),
    print(0, 0, 1.3, label, { class: "stamped" }),
  ],
  power: (width, height, label) => [
    shadow(width, height),
    rect(0, 0, width, height, STEEL),
    rect(0, 0, width * 0.7, height * 0.55, DARK),
    rect(width * 0.17, 0, width * 0.3, height * 0.45, { fill: "#5a6068", rx: 0.3 }),
    circle(width / 2 + 2, 0, 1.5, { fill: "#ff302055" }),
    rect(width / 2 + 2, 0, 1, 1.5, { fill: "#ff7060", rx: 0.3 }),
    print(0, height / 2 + 2, 1.9, label),
  ],
  header(width, height, label) {
    const [across, down] = [width, height].map((length) =>
      row(Math.max(1, Math.floor(length / 2.54) - 1), 2.54),
    );
    return [
      shadow(width, height),
      rect(0, 0, width, height, PLASTIC),
      rect(0, 0, width - 1.6, height - 1.6, DARK),
      ...across.flatMap((x) => down.map((y) => rect(x, y, 0.8, 0.8, { fill: "#d8b45c" }))),
      print(0, height / 2 + 2, 2.1, label),
    ];
  },
  lcd: (width, height) => [
    shadow(width, height),
    rect(0, 0, width, height, { fill: "#1f6b3a", rx: 1 }),
    rect(0, 0, width - 7, height - 7, PLASTIC),
    rect(0, 0, width - 13, height - 14, { fill: "#8c9c6c", rx: 0.8 }),
    ...row(16, (width - 17) / 16).flatMap((x) =>
      row(2, 6).map((y) => rect(x, y, (width - 17) / 19, 5, { fill: "#00000012" })),
    ),
  ],
  hole: (width) => [circle(0, 0, width / 2, GOLD), circle(0, 0, width * 0.3, { class: "through" })],
  text: (_width, height, label) => [print(0, 0, height, label, { class: height > 3 ? "silk name" : "silk" })],
};

/**
 * @param {Feature} feature
 * @param {Board} board
 */
export function drawFeature(feature, board) {
  const { kind, label, width, height } = feature;
  if (kind in UPRIGHT) return at(feature, {}, ...UPRIGHT[kind](width, height, label));
  const { turns } = mouth(feature, board);
  const [across, deep] = turns % 2 ? [height, width] : [width, height];
  const behind = deep / 2 + (kind === "pmod" ? 3.9 : 2.6);
  // On the bottom edge, lettering that turned with its connector would stand on its head.
  const flip = turns === 2 ? `rotate(180 0 ${behind})` : undefined;
  const shapes = [
    ...CONNECTORS[kind](across, deep, label),
    print(0, behind, 2.1, label, { transform: flip }),
  ];
  return turned(feature, turns, ...shapes);
}
