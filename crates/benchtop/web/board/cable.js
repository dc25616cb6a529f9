// The monitor's cable.

import { svg } from "../dom.js";
import { rect, row, turned } from "./shapes.js";
import { mouth } from "./sockets.js";

const PLUG = "M-14.5 3.8v-5q0-1 1-1h3.5v-3l4-3.5h12l4 3.5v3h3.5q1 0 1 1v5z";
const PLUG_LENGTH = 12;
/** Far enough left of the board to end behind the monitor. */
const END = -110;
const ABOVE = -6;

/**
 * @param {import("../protocol.js").Board} board
 * @returns {{ box: import("../protocol.js").Box, node: SVGElement } | null} `box` is how far the plug reaches
 */
export function drawCable(board) {
  const socket = board.features.find((feature) => feature.kind === "vga");
  if (!socket) return null;
  const { x, y, outX, outY, turns } = mouth(socket, board);
  /** @param {number} length */
  const out = (length) => `${x + outX * length} ${y + outY * length}`;
  // From the far edge it goes round the top of the board.
  const round = `M${out(8)}C${out(26)} ${x + 24} ${ABOVE} ${x - 6} ${ABOVE}C20 ${ABOVE} ${END * 0.3} ${ABOVE} ${END} ${board.height / 2}`;
  const d =
    outX > 0
      ? round
      : `M${out(8)}C${out(36)} ${END * 0.3} ${y + outY * 26 + Math.abs(outX) * 26} ${END} ${board.height / 2}`;
  const plug = turned(
    { x, y },
    turns,
    ...row(2, 24).map((side) => rect(side, -4, 3, 8, { fill: "url(#steel)", rx: 1 })),
    rect(0, -9.5, 6.4, 5, { fill: "url(#plastic)", rx: 1 }),
    ...["#1d47a6", "url(#sheen)"].map((fill) => svg("path", { d: PLUG, fill })),
    ...row(3, 1.5).map((down) => rect(0, down - 2, 12, 0.45, { fill: "#0004", rx: 0.2 })),
  );
  const cord = svg(
    "g",
    { class: "cord", fill: "none" },
    svg("path", { d, stroke: "#0004", "stroke-width": 4.4, transform: "translate(.3 1)" }),
    svg("path", { d, stroke: "#26292e", "stroke-width": 4 }),
    svg("path", { d, stroke: "#ffffff1c", "stroke-width": 1.1, transform: "translate(-.2 -.8)" }),
  );
  const reach = PLUG_LENGTH + Math.abs(outY) * 9;
  const corner = outX > 0 ? { x: x + 21, y: ABOVE } : { x: x + outX * reach, y: y + outY * reach };
  const box = { ...corner, width: 0, height: 0 };
  return { box, node: svg("g", {}, cord, plug) };
}
