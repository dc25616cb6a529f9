// Tracks, vias and small components. They are decoration: a board's data file does not describe its copper.

import { svg } from "../dom.js";
import { circle, rect, row, turned } from "./shapes.js";

/** @import { Board, Box } from "../protocol.js" */

const TRACK_PITCH = 0.75;

/**
 * A track that leaves straight, bends by 45 degrees, and arrives straight.
 * @type {(x: number, y: number, to: { x: number, y: number }) => string}
 */
function track(x, y, to) {
  const [across, down] = [to.x - x, to.y - y];
  const slant = Math.min(Math.abs(across), Math.abs(down)) * 0.7;
  const bend = `l${Math.sign(across) * slant} ${Math.sign(down) * slant}`;
  const before = across - Math.sign(across) * slant;
  return `M${x} ${y}h${before}${bend}V${to.y}`;
}

/**
 * @param {Board} board
 * @param {Box[]} pieces the switches, buttons and lights
 */
export function drawTracks(board, pieces) {
  const fpga = board.features.find((feature) => feature.kind === "chip");
  if (!fpga) return null;
  const sockets = board.features.filter(
    (feature) => !["text", "hole"].includes(feature.kind) && feature !== fpga,
  );
  const ends = [
    ...pieces,
    ...sockets.flatMap(({ x, y }) => row(5, 1.5).map((offset) => ({ x: x + offset, y }))),
  ];
  // Tracks that go furthest leave nearest the chip's middle, so that few of them cross.
  const paths = [-1, 1].flatMap((side) =>
    [-1, 1].flatMap((half) =>
      ends
        .filter(({ x, y }) => (x - fpga.x || 1) * side > 0 && (y - fpga.y || 1) * half > 0)
        .sort((a, b) => (b.x - a.x) * side)
        .map((end, lane) =>
          track(fpga.x, fpga.y + half * (0.4 + ((lane * TRACK_PITCH) % (fpga.height / 2))), end),
        ),
    ),
  );
  return svg("path", {
    d: paths.join(""),
    fill: "none",
    stroke: "#fff",
    "stroke-width": 0.26,
    opacity: 0.11,
  });
}

/**
 * @param {Board} board
 * @param {Box[]} taken where something else stands
 */
export function drawSmallParts(board, taken) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const boxes = [...taken];
  const group = svg("g");
  for (let tries = (board.width * board.height) / 28; tries > 0; tries--) {
    const [x, y] = [board.width, board.height].map(
      (length) => 5 + Math.round((random() * (length - 10)) / 2) * 2,
    );
    if (
      boxes.some(
        (box) => Math.abs(box.x - x) < box.width / 2 + 5.4 && Math.abs(box.y - y) < box.height / 2 + 5.4,
      )
    )
      continue;
    boxes.push({ x, y, width: 1, height: 1 });
    const offsets = row(1 + Math.floor(random() * 3), 1.4);
    const body = ["#17181a", "#a9865a", "#17181a", null][Math.floor(random() * 4)];
    const shapes = offsets.flatMap((offset) =>
      body
        ? [rect(offset, 0, 0.9, 2, { fill: "#b9c1c8", rx: 0.1 }), rect(offset, 0, 0.9, 1.1, { fill: body })]
        : [circle(offset, 0, 0.32, { fill: "#0008", stroke: "#d8b45c99", "stroke-width": 0.2 })],
    );
    group.append(turned({ x, y }, random() < 0.5 ? 1 : 0, ...shapes));
  }
  return group;
}
