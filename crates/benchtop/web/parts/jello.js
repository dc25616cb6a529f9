// A QT110's electrode: a jello, which wobbles when it is touched.

import { at, circle, rect, stops } from "../board/shapes.js";
import { svg } from "../dom.js";

/** From the bottom up: half the width at the foot and at the shoulder, and the height. */
const TIERS = [
  [21, 17.5, 15],
  [14.5, 11.5, 11],
];
const FLUTES = 7;
/** A circle that lies flat looks this much less deep than wide. */
const TILT = 0.3;
const WOBBLE = { ms: 2200, swings: 6.5, frames: 100, degrees: 11, squash: 0.13, lag: 0.9 };

/** @type {(cx: number, cy: number, rx: number, ry: number, attributes: import("../dom.js").Attributes) => SVGElement} */
const ellipse = (cx, cy, rx, ry, attributes) => svg("ellipse", { cx, cy, rx, ry, ...attributes });

/** @type {(d: string, stroke: string, width: number, attributes?: import("../dom.js").Attributes) => SVGElement} */
const line = (d, stroke, width, attributes) =>
  svg("path", { d, stroke, "stroke-width": width, fill: "none", "stroke-linecap": "round", ...attributes });

/** @type {(id: string, direction: import("../dom.js").Attributes, colours: string[]) => SVGElement} */
const gradient = (id, direction, colours) =>
  svg("linearGradient", { id, ...direction }, ...stops(...colours));

/**
 * Where groove `index` meets a level circle, going round its near side from the left.
 * @param {number} index
 * @param {number} radius
 * @param {number} y
 */
function groove(index, radius, y) {
  const angle = (Math.PI * index) / FLUTES;
  return [-radius * Math.cos(angle), y + radius * TILT * Math.sin(angle)];
}

/**
 * One fluted storey, standing on the origin.
 * @param {number[]} tier
 */
function drawTier([foot, shoulder, height]) {
  const flutes = Array.from({ length: FLUTES }, (_, index) => {
    const [a, b] = [index, index + 1].map((edge) => groove(edge, foot, 0));
    const [d, c] = [index, index + 1].map((edge) => groove(edge, shoulder, 2 - height));
    const bulge = 1 + (b[0] - a[0]) * 0.28;
    const outline = `M${a}C${a[0]} ${a[1] + bulge} ${b[0]} ${b[1] + bulge} ${b}L${c}C${c[0]} ${c[1] - bulge * 1.5} ${d[0]} ${d[1] - bulge * 1.5} ${d}z`;
    const [from, to] = [
      groove(index + 0.33, shoulder + 0.2, 2 - height),
      groove(index + 0.3, (foot + shoulder) / 2, -height / 2.4),
    ];
    return [
      svg("path", { d: outline, fill: "url(#flute)", stroke: "#1f7d2a80", "stroke-width": 0.25 }),
      index < 5 && line(`M${from}L${to}`, "#fff", 0.7, { opacity: index < 3 ? 0.8 : 0.35 }),
    ];
  });
  return [
    ellipse(0, 1 - height, shoulder - 0.2, shoulder * TILT, { fill: "url(#jello-top)" }),
    ...flutes.flat(),
  ];
}

function drawFace() {
  /** @param {(x: number) => SVGElement[]} side */
  const both = (side) => [-6, 6].flatMap(side);
  const ink = "#123d1a";
  return at(
    { x: 0, y: -2.5 },
    {},
    ...both((x) => [ellipse(x * 1.6, 2.2, 2.1, 1.2, { fill: "#ffa3b0e0" })]),
    svg(
      "g",
      { class: "calm" },
      ...both((x) => [
        ellipse(x, 0, 1.45, 1.8, { fill: ink }),
        circle(x - 0.45, -0.65, 0.55, { fill: "#fff" }),
      ]),
      line("M-2 2.4q2 2.2 4 0", ink, 0.7),
    ),
    svg(
      "g",
      { class: "tickled", opacity: 0 },
      line("M-7.4-1.5l2.8 1.5-2.8 1.5M7.4-1.5l-2.8 1.5 2.8 1.5", ink, 0.8),
      svg("path", { d: "M-2.4 2h4.8c0 4.2-4.8 4.2-4.8 0z", fill: ink }),
      ellipse(0, 4.3, 1.2, 0.7, { fill: "#ff7b86" }),
    ),
  );
}

function drawCherry() {
  return [
    ellipse(0, 0, 5.2, 2, { fill: "#e9e2cf" }),
    ellipse(0, -0.9, 4.6, 2, { fill: "#fffdf5" }),
    circle(0, -4, 3, { fill: "#d81b3c" }),
    line("M-1.8-4.6q.3-1.1 1.2-1.4", "#fffc", 0.6),
    line("M.4-6.6q.6-3.4 3.6-4.6", "#6b4a1f", 0.55),
  ];
}

/** A shallow glass bowl: what lies behind the jello, and the rim in front of it. */
function drawDish() {
  const glass = { stroke: "#ffffffb0", "stroke-width": 0.5 };
  return [
    svg(
      "g",
      {},
      ellipse(1, 9, 22, 5, { fill: "#0004" }),
      ellipse(0, -1.5, 28, 8.4, { fill: "#cfe6f2b0", ...glass }),
      ellipse(0, 1, 23, 7, { fill: "#2f9e3a70" }),
    ),
    svg(
      "g",
      {},
      svg("path", {
        d: "M-28-1.5a28 8.4 0 0 0 56 0c-1 9-11 14-28 14s-27-5-28-14z",
        fill: "#d5eaf5b8",
        ...glass,
      }),
      line("M-22 6.2q5 3.2 13 4", "#fff", 0.9, { opacity: 0.8 }),
    ),
  ];
}

/**
 * A swing that dies away. Each storey leans on the one below, a little later.
 * @param {number} storey
 */
function wobble(storey) {
  return Array.from({ length: WOBBLE.frames + 1 }, (_, frame) => {
    const time = frame / WOBBLE.frames;
    const [phase, left] = [2 * Math.PI * WOBBLE.swings * time - storey * WOBBLE.lag, (1 - time) ** 2.4];
    const start = Math.min(1, time * 40);
    const lean = WOBBLE.degrees * Math.sin(phase) * left * start;
    const squash = WOBBLE.squash * Math.cos(phase * 1.37) * left * start;
    return { transform: `skewX(${lean}deg) scale(${1 + squash / 2}, ${1 - squash})` };
  });
}

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands) {
  const [piece] = part.elements;
  const cherry = svg("g", { class: "storey" }, ...drawCherry());
  const upper = svg(
    "g",
    { class: "storey" },
    ...drawTier(TIERS[1]),
    at({ x: 0, y: 1 - TIERS[1][2] }, {}, cherry),
  );
  const face = drawFace();
  const lower = svg(
    "g",
    { class: "storey" },
    ...drawTier(TIERS[0]),
    face,
    at({ x: 0, y: -0.5 - TIERS[0][2] }, {}, upper),
  );
  const [behind, before] = drawDish();
  const node = at(
    piece,
    { class: "contact jello", "aria-label": piece.label, tabindex: 0 },
    svg("title", {}, `${piece.label}: touch it`),
    svg(
      "defs",
      {},
      gradient("flute", { x2: 1, y2: 0.15 }, ["#a5f562f0", "#6fdd3cf0", "#35ae2cf0"]),
      gradient("jello-top", { x2: 1, y2: 1 }, ["#d2ff9a", "#7fe348"]),
    ),
    at({ x: 0, y: 12 }, {}, behind, lower, before),
    rect(0, 0, piece.width, piece.height, { class: "reach", rx: 6 }),
  );
  if (piece.input) hands.attach(node, { input: piece.input, momentary: true });

  const shake = () => {
    for (const old of node.getAnimations({ subtree: true })) old.cancel();
    const laughing = WOBBLE.ms * 0.45;
    face.querySelector(".calm")?.animate({ opacity: [0, 0] }, laughing);
    face.querySelector(".tickled")?.animate({ opacity: [1, 1] }, laughing);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    [lower, upper, cherry].forEach((storey, index) => storey.animate(wobble(index), WOBBLE.ms));
  };
  let seen = Infinity;
  return {
    node,
    /** @param {{ touches: number }} view */
    show({ touches }) {
      if (touches > seen) shake();
      seen = touches;
    },
  };
}
