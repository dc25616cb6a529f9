// Where wires and cables meet the board.

/** @import { Board, Feature } from "../protocol.js" */

/**
 * The header of a pin such as `JA1`, or of the first in a list.
 * @param {string} pin
 * @param {Board} board
 */
export function headerOf(pin, board) {
  /** @param {string} name */
  const letters = (name) => name.replace(/\d.*/, "");
  return board.features.find(({ kind, label }) => kind === "pmod" && letters(label) === letters(pin));
}

/**
 * The middle of a connector's opening, which faces the nearest edge: as a direction, and in quarter turns from up.
 * @param {Feature} feature
 * @param {Board} board
 */
export function mouth({ x, y, width, height }, board) {
  const gaps = [y - height / 2, board.width - x - width / 2, board.height - y - height / 2, x - width / 2];
  const turns = gaps.indexOf(Math.min(...gaps));
  const [outX, outY] = [[0, 1, 0, -1][turns], [-1, 0, 1, 0][turns]];
  return { x: x + (outX * width) / 2, y: y + (outY * height) / 2, outX, outY, turns };
}
