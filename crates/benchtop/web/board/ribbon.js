// Ribbon cables from the board's headers to a module that stands beside it. They pass under the board.

import { svg } from "../dom.js";
import { at, rect, row, shadow, turned } from "./shapes.js";
import { headerOf, mouth } from "./sockets.js";

const COLOURS = ["#8a5a34", "#d94040", "#ee8830", "#f0cc3c", "#40a860", "#3f7fe0", "#9760d0", "#a4abb2"];
const PITCH = 1.27;
/** How far a plug, and the fold of the ribbon behind it, stand out from the header. */
const [PLUG, FOLD] = [4.5, 9];
/** Far enough left of the board to end behind the module. */
const END = -32;

/**
 * @param {import("../protocol.js").Part} part
 * @param {import("../protocol.js").Board} board
 * @returns {{ box: import("../protocol.js").Box, under: SVGElement, over: SVGElement }[]} one for each header in use
 */
export function drawRibbons(part, board) {
  const pins = part.wiring.split(", ");
  // They come out at the bottom left, clear of the headers there.
  const top = board.height - 2 - pins.length * PITCH;
  let laid = 0;
  return board.features.flatMap((header) => {
    const count = pins.filter((pin) => headerOf(pin, board) === header).length;
    if (count === 0) return [];
    const { x, y, outX, outY, turns } = mouth(header, board);
    const offsets = row(count, PITCH);
    const strands = offsets.flatMap((_, index) => {
      const d = `M4 ${top + (laid + index) * PITCH}h-8c-8 0-12 4-20 4H${END}`;
      return [
        svg("path", { d, stroke: "#0006", "stroke-width": PITCH + 0.1 }),
        svg("path", { d, stroke: COLOURS[index % COLOURS.length], "stroke-width": PITCH - 0.2 }),
      ];
    });
    laid += count;
    const over = turned(
      { x, y },
      turns,
      ...offsets.map((offset, index) =>
        rect(offset, -FOLD / 2, PITCH - 0.12, FOLD, { fill: COLOURS[index % COLOURS.length], rx: 0.5 }),
      ),
      rect(0, -FOLD + 0.6, count * PITCH, 1.2, { fill: "#0005", rx: 0.5 }),
      rect(0, -FOLD + 2.2, count * PITCH, 0.9, { fill: "#fff4", rx: 0.4 }),
      at(
        { x: 0, y: -PLUG / 2 },
        {},
        shadow(15, PLUG),
        rect(0, 0, 15, PLUG, { fill: "url(#plastic)", rx: 0.5 }),
      ),
      ...row(6, 2.54).map((across) => rect(across, -PLUG / 2, 0.9, 1.8, { fill: "url(#steel)" })),
    );
    return {
      box: { x: x + outX * FOLD, y: y + outY * FOLD, width: 0, height: 0 },
      under: svg("g", { class: "cord", fill: "none" }, ...strands),
      over,
    };
  });
}
