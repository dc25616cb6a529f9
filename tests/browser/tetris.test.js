// Plays Tetris by keyboard, and reads the game from the canvas.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./harness.js";
import { clock, clockPasses, digits, locked, state } from "./page.js";
import { field } from "./tetris.js";

const EMPTY_ROW = "..........";
const FRAME_SECONDS = 1 / 60;

/** Runs a paused board on, so that the game is the same however slow the machine is. */
async function step(page, frames) {
  const start = await clock(page);
  for (let frame = 0; frame < frames; frame++) await page.keyboard.press(".");
  const end = start + (frames - 1) * FRAME_SECONDS;
  await clockPasses(page, end);
}

async function stepUntil(page, seen) {
  for (let tries = 0; tries < 50; tries++) {
    const rows = await field(page);
    if (seen(rows)) return rows;
    await step(page, 3);
  }
  assert.fail(`never saw ${seen} in\n${(await field(page)).join("\n")}`);
}

const pieceAtTop = (rows) => rows.slice(0, 2).join("").includes("#");

test("a full row clears", async (t) => {
  const page = await run(t, "tetris");
  await state(page, "running");
  await page.keyboard.press("p");
  await state(page, "paused");
  await page.keyboard.press("c");
  await step(page, 8);

  let rows = await stepUntil(page, pieceAtTop);
  for (const move of [-5, -4, -3, -1, 0, 1, 2, 4]) {
    if (move === 4) assert.equal(rows[17], "#########.");
    // Each of these taps takes no board time at all, and is stretched to six frames.
    for (let tap = 0; tap < Math.abs(move); tap++)
      await page.keyboard.press(move < 0 ? "ArrowLeft" : "ArrowRight");
    await step(page, 6 * Math.abs(move) + 2);
    await page.keyboard.down("ArrowDown");
    await stepUntil(page, (now) => !pieceAtTop(now));
    rows = await stepUntil(page, pieceAtTop);
    await page.keyboard.up("ArrowDown");
  }

  // All that is left is the upper halves of the two vertical pairs, one row down.
  assert.deepEqual(rows.slice(16), [EMPTY_ROW, ".#....#..."]);
  await digits(page, "0001");
});

test("pieces fall by themselves", async (t) => {
  const page = await run(t, "tetris");
  await locked(page);
  const first = (await field(page)).join();
  await clockPasses(page, 2);
  assert.notEqual((await field(page)).join(), first);
  assert.match(await page.textContent("#speed"), /× real time/);
});
