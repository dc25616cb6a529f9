// The board, drawn from its layout.

import { svg } from "../dom.js";
import { KINDS, shownBy } from "../parts/kinds.js";
import { drawCable } from "./cable.js";
import { drawSmallParts, drawTracks } from "./copper.js";
import { drawFeature } from "./features.js";
import { drawRibbons } from "./ribbon.js";
import { around, at, materials, print, rect } from "./shapes.js";

/** @import { Board, Part, Piece } from "../protocol.js" */
/** @typedef {{ box: import("../protocol.js").Box, behind: SVGElement, wires?: SVGElement }} Beside What lies near the board. */

/**
 * @param {Piece} piece
 * @param {string} kind
 */
function drawLabel({ x, y, height, label, used }, kind) {
  const side = kind === "led" ? -1 : 1;
  return print(x, y + side * (height / 2 + 1.9), 1.9, label, { opacity: used ? 1 : 0.5 });
}

/**
 * Two pictures to lay over each other: all that is still, and the parts. A blinking LED then repaints little.
 * @param {Board} board
 * @param {Part[]} parts
 * @param {Beside[]} beside
 * @param {SVGElement[]} drawn the parts' drawings
 */
export function drawBoard(board, parts, beside, drawn) {
  const { width, height, colour, features } = board;
  const outline = { x: width / 2, y: height / 2, width, height };
  const cable = parts.some((part) => part.kind === "monitor") ? drawCable(board) : null;
  const ribbons = parts
    .filter((part) => KINDS[part.kind]?.ribbon)
    .flatMap((part) => drawRibbons(part, board));
  const plugged = [...beside, cable, ...ribbons].map((thing) => thing?.box ?? outline);
  const all = around([outline, ...features, ...plugged], 2.5);
  const viewBox = `${all.x - all.width / 2} ${all.y - all.height / 2} ${all.width} ${all.height}`;
  const fitted = parts.filter((part) => part.on_board);
  const pieces = fitted.flatMap((part) => part.elements);
  const labelled = fitted.filter((part) => shownBy(part) !== "digits");

  const still = svg(
    "svg",
    { viewBox, class: "still", "aria-hidden": "true" },
    materials(),
    ...ribbons.map((ribbon) => ribbon.under),
    ...beside.map((each) => each.behind),
    at(outline, {}, rect(0, 0, width, height, { class: "slab", fill: colour, rx: 3 })),
    drawTracks(board, pieces),
    at(
      outline,
      {},
      rect(0, 0, width, height, { fill: "url(#sheen)", stroke: "#ffffff30", "stroke-width": 0.3, rx: 3 }),
    ),
    drawSmallParts(board, [...features, ...pieces]),
    ...features.map((feature) => drawFeature(feature, board)),
    ...labelled.flatMap((part) => part.elements.map((piece) => drawLabel(piece, part.kind))),
    cable?.node,
    ...beside.map((each) => each.wires),
    ...ribbons.map((ribbon) => ribbon.over),
  );
  return [still, svg("svg", { viewBox, class: "live", role: "group", "aria-label": board.title }, ...drawn)];
}
