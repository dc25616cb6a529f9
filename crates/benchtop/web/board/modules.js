// The modules that lie in front of the board, and their cables.

import { svg } from "../dom.js";
import { KINDS } from "../parts/kinds.js";
import { around, rect, turned } from "./shapes.js";
import { headerOf, mouth } from "./sockets.js";

/** @import { Board, Box, Part } from "../protocol.js" */

const GAP = 7;
/** From the board's lower edge to a module's upper one. */
const DROP = 13;
const RIBBON = ["#8f969e", "#c9ced3", "#8f969e", "#c9ced3", "#d8484d"];

/**
 * The connector that a part is plugged into.
 * @param {Part} part
 * @param {Board} board
 */
function socketOf(part, board) {
  if (part.wiring) return headerOf(part.wiring, board);
  return board.features.findLast(({ kind }) => part.kind === "mouse" && ["ps2", "usb"].includes(kind));
}

/**
 * It runs under the board wherever the two meet.
 * @param {Box} module
 * @param {import("../protocol.js").Feature} socket
 * @param {Board} board
 */
function drawCable(module, socket, board) {
  const { x, y, outX, outY, turns } = mouth(socket, board);
  const [startX, startY] = [module.x, module.y - module.height / 2];
  const [bendX, bendY] = [x + outX * 9, y + outY * 9];
  const d = outX
    ? `M${startX} ${startY}C${startX} ${startY - 12} ${bendX + outX * 4} ${board.height + DROP} ${bendX + outX * 3} ${board.height - 8}` +
      `S${bendX + outX * 4} ${y} ${x + outX * 4} ${y}`
    : `M${startX} ${startY}C${startX} ${startY - 20} ${x - 14} ${y + 30} ${x - 14} ${y}S${x} ${bendY + outY * 8} ${x} ${y + outY * 4}`;
  const isHeader = socket.kind === "pmod";
  const strands = (isHeader ? RIBBON : ["#3a3e45"]).map((stroke, index, all) =>
    svg("path", { d, stroke, "stroke-width": isHeader ? (all.length - index) * 0.8 - 0.4 : 1.8 }),
  );
  const plug = rect(0, -2.2, isHeader ? 15 : 10, 5.5, { fill: "url(#plastic)", rx: 0.7 });
  return {
    reach: { x: bendX + outX * 5, y: bendY + outY * 4, width: 0, height: 0 },
    node: svg("g", { fill: "none" }, ...strands, turned({ x, y }, turns, plug)),
  };
}

/**
 * Gives each module its `box`, in rows below the board.
 * @param {Part[]} parts
 * @param {Board} board
 * @returns {import("./board.js").Beside | null}
 */
export function placeModules(parts, board) {
  const modules = parts.flatMap((part) => {
    const size = KINDS[part.kind]?.module;
    return size ? [{ part, socket: socketOf(part, board), box: (part.box = { x: 0, y: 0, ...size }) }] : [];
  });
  if (modules.length === 0) return null;
  modules.sort((one, other) => (one.socket?.x ?? 0) - (other.socket?.x ?? 0));
  /** @type {Box[][]} */
  const rows = [[]];
  /** @param {Box[]} boxes */
  const span = (boxes) => boxes.reduce((sum, box) => sum + box.width + GAP, -GAP);
  for (const { box } of modules) {
    if (span([...rows[0], box]) > board.width * 1.5) rows.unshift([]);
    rows[0].push(box);
  }
  let top = board.height + DROP;
  for (const boxes of rows.toReversed()) {
    boxes.forEach((box, index) => {
      box.x = (board.width - span(boxes)) / 2 + span(boxes.slice(0, index + 1)) - box.width / 2;
      box.y = top + box.height / 2;
    });
    top += Math.max(...boxes.map((box) => box.height)) + DROP;
  }
  const cables = modules.flatMap(({ box, socket }) => (socket ? [drawCable(box, socket, board)] : []));
  return {
    box: around([...rows.flat(), ...cables.map((cable) => cable.reach)], 0),
    behind: svg("g", {}, ...cables.map((cable) => cable.node)),
  };
}
