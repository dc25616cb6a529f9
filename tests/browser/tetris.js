// Reads a game of Tetris from the page, and plays it.

import { setTimeout as sleep } from "node:timers/promises";
import { colours, until } from "./page.js";

const [COLUMNS, ROWS] = [10, 18];
/** A tap and its release, as the server stretches them. */
const TAP_MS = 115;

/** The field's 18 rows, top first, with # for a block. */
export async function field(page) {
  const places = Array.from({ length: ROWS * COLUMNS }, (_, at) => [
    309 + 18 * (at % COLUMNS),
    70 + 20 * Math.floor(at / COLUMNS),
  ]);
  const cells = (await colours(page, places)).map((colour) => (!colour || colour === "0,0,0" ? "." : "#"));
  return cells.join("").match(/.{10}/g);
}

/** Cells as `[x, y]`, moved into the top left corner and sorted. */
function shapeOf(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells.map(([x, y]) => [x - left, y - top]).sort();
}

/** The piece is what hangs above the last empty row. */
async function look(page) {
  const rows = await field(page);
  const gap = rows.findLastIndex((row) => !row.includes("#"));
  const cells = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "#" ? [[x, y]] : [])));
  return { piece: cells.filter(([, y]) => y < gap), stack: cells.filter(([, y]) => y > gap) };
}

/** The turn and the column in which the piece lands low and roofs over little. */
function choose({ piece, stack }) {
  const top = (column) => Math.min(ROWS, ...stack.filter(([x]) => x === column).map(([, y]) => y));
  const choices = [];
  for (
    let turn = 0, shape = shapeOf(piece);
    turn < 4;
    turn++, shape = shapeOf(shape.map(([x, y]) => [-y, x]))
  ) {
    for (let left = 0; left + shape.at(-1)[0] < COLUMNS; left++) {
      const feet = [...new Map(shape)];
      const gaps = feet.map(([x, y]) => top(left + x) - 1 - y);
      const fall = Math.min(...gaps);
      choices.push({ shape, left, worth: fall - 4 * gaps.reduce((holes, gap) => holes + gap - fall, 0) });
    }
  }
  return choices.reduce((best, choice) => (choice.worth > best.worth ? choice : best));
}

export async function playPiece(page) {
  const tap = (key) => page.keyboard.press(key).then(() => sleep(TAP_MS));
  const waitFor = (isWanted) => until(() => look(page), isWanted);
  const start = await waitFor(({ piece }) => piece.length === 4);
  const { shape, left } = choose(start);
  let { piece } = start;
  for (let turn = 0; turn < 3 && String(shapeOf(piece)) !== String(shape); turn++) {
    await tap("ArrowUp");
    ({ piece } = await look(page));
  }
  const move = left - Math.min(COLUMNS, ...piece.map(([x]) => x));
  for (let step = 0; step < Math.abs(move); step++) await tap(move < 0 ? "ArrowLeft" : "ArrowRight");
  await page.keyboard.down("ArrowDown");
  await waitFor((now) => now.piece.length === 0);
  await waitFor((now) => now.piece.length > 0);
  await page.keyboard.up("ArrowDown");
}
