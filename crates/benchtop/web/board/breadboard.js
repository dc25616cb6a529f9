// A breadboard left of the board, for the small parts that a project plugs into its headers.

import { svg } from "../dom.js";
import { KINDS } from "../parts/kinds.js";
import { around, at, circle, print, rect, row } from "./shapes.js";
import { headerOf, mouth } from "./sockets.js";

/** @import { Board, Part } from "../protocol.js" */

const RIGHT_EDGE = -9;
/** Clear of the connectors on the top edge. */
const ROUND = -7;
const HOLE_PITCH = 2.54;
const WIRE_COLOURS = ["#f2b632", "#e5484d", "#3fb86b", "#f07c2e", "#a06be0"];

/**
 * A jumper wire from a hole of a breadboard into a header's pin.
 * @param {{ x: number, y: number }} from
 * @param {string} pin
 * @param {Board} board
 * @param {string} colour
 */
export function drawJumper({ x: fromX, y: fromY }, pin, board, colour) {
  const header = headerOf(pin, board);
  if (!header) return null;
  const { outX, outY, ...middle } = mouth(header, board);
  // Pins 1 and 7 lie above each other, at one end.
  const along = row(6, HOLE_PITCH)[(Number(pin.match(/\d+/)?.[0] ?? 1) - 1) % 6];
  const [x, y] = [middle.x + along * outY, middle.y - along * outX];
  const isBehind = fromY < 0;
  const bend = isBehind
    ? `${fromX} ${fromY + 8}`
    : `${fromX + 5} ${Math.min(fromY, y) - (outX < 0 ? 0 : 13)}`;
  // To the far edge it goes round the top of the board, not across it.
  const d =
    outX > 0 && !isBehind
      ? `M${fromX} ${fromY}C${fromX + 6} ${fromY} -6 ${ROUND} 14 ${ROUND}H${x - 12}C${x + 10} ${ROUND} ${x + 12} ${y} ${x + 2} ${y}`
      : `M${fromX} ${fromY}C${bend} ${x + outX * 9} ${y + outY * (isBehind ? 9 : 13)} ${x + outX * 2} ${y + outY * 2}`;
  return svg(
    "g",
    { fill: "none", "stroke-linecap": "round" },
    svg("path", { d, stroke: "#0005", "stroke-width": 1.2, transform: "translate(.3 .6)" }),
    svg("path", { d, stroke: colour, "stroke-width": 1.1 }),
    svg("path", {
      d: `M${x} ${y}l${outX * 2.6} ${outY * 2.6}`,
      stroke: "#2b2e33",
      "stroke-width": 2,
      "stroke-linecap": "butt",
    }),
    circle(fromX, fromY, 0.95, { fill: "#2b2e33" }),
  );
}

/** @param {import("../protocol.js").Box} box */
export function drawBreadboard(box) {
  const [columns, rows] = [box.width, box.height].map((length) =>
    row(Math.floor(length / HOLE_PITCH) - 1, HOLE_PITCH),
  );
  const holes = rows.flatMap((y) => columns.map((x) => `M${x - 0.35} ${y - 0.35}h.7v.7h-.7z`));
  return at(
    box,
    {},
    rect(0, 0, box.width, box.height, { class: "slab", fill: "#eeebe1", rx: 1.2 }),
    svg("path", { d: holes.join(""), fill: "#0003" }),
  );
}

/**
 * Gives the pieces of the parts that are off the board their places, one part to a row.
 * @param {Part[]} parts
 * @param {Board} board
 * @returns {import("./board.js").Beside | null}
 */
export function placeOnBreadboard(parts, board) {
  const loose = parts.filter((part) => !part.on_board && KINDS[part.kind]?.size);
  if (loose.length === 0) return null;
  let top = 4;
  const captions = loose.map((part) => {
    const { width, height, gap } = KINDS[part.kind].size ?? { width: 0, height: 0, gap: 0 };
    part.elements.forEach((piece, bit) => {
      Object.assign(piece, {
        x: RIGHT_EDGE - 5 - width / 2 - bit * (width + gap),
        y: top + height / 2,
        width,
        height,
      });
    });
    top += height + 8;
    return { text: part.name, ...around(part.elements, 0), y: top - 5, height: 2 };
  });
  const box = around([...captions, ...loose.flatMap((part) => part.elements)], 5);
  const behind = svg(
    "g",
    {},
    drawBreadboard(box),
    ...captions.map(({ x, y, text }) =>
      print(x, y, Math.min(2.8, (box.width * 1.5) / text.length), text, { class: "inked" }),
    ),
  );
  const wires = loose.map((part, index) =>
    drawJumper(
      { x: RIGHT_EDGE - 2, y: part.elements[0].y },
      part.wiring,
      board,
      WIRE_COLOURS[index % WIRE_COLOURS.length],
    ),
  );
  // The wires arch over the board's top edge.
  const goesRound = loose.some((part) => (headerOf(part.wiring, board)?.x ?? 0) > board.width - 5);
  return {
    box: around([box, { x: goesRound ? board.width + 8 : 0, y: -6, width: 0, height: 0 }], 0),
    behind,
    wires: svg("g", {}, ...wires),
  };
}
