// Plays Tic-Tac-Jello by pointer and by keyboard, and reads the game from the canvas.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { run, scratch } from "./harness.js";
import { clock, colours, digits, onBoard, state, until } from "./page.js";

const COLOURS = { "0,0,0": ".", "255,0,0": "r", "0,0,255": "b", "255,255,255": "w", "73,255,0": "g" };
const BOXES = [96, 240, 384].flatMap((y) => [176, 320, 464].map((x) => [x, y]));
const GRID = [248, 168];

/** Waits until the screen shows these nine boxes (r, b or .), then a space and the grid's colour (w, r, b or g). */
function screen(page, wanted) {
  const read = async () => (await colours(page, [...BOXES, GRID])).map((colour) => COLOURS[colour]).join("");
  return until(read, (seen) => seen === wanted.replace(" ", ""));
}

test("two people play in the bowl, and the jello wobbles and wipes the board", async (t) => {
  const page = await run(t, "tic-tac-jello");
  await screen(page, "......... w");
  const boxes = Array(9).fill(".");
  for (const [turn, box] of [3, 1, 5, 9, 7].entries()) {
    await onBoard(page, `box${box}`).click();
    boxes[box - 1] = "rb"[turn % 2];
    await screen(page, `${boxes.join("")} ${turn === 4 ? "r" : "w"}`);
  }
  await digits(page, "1 0");

  const place = (box) => onBoard(page, `box${box}`).boundingBox();
  const [first, third, seventh] = await Promise.all([1, 3, 7].map(place));
  const steps = ({ x, y }) => [x - first.x, y - first.y].map((gap) => Math.round(gap / first.width));
  assert.equal([third, seventh].map(steps).join(" "), "2,0 0,2");

  // Only the wobble has so many frames.
  const wobbles = page.waitForFunction(() =>
    document
      .getAnimations()
      .some(({ effect }) => effect.target.matches(".storey") && effect.getKeyframes().length > 50),
  );
  await onBoard(page, "jello").click();
  await wobbles;
  await screen(page, "......... w");
});

test("by keyboard alone, the opponent wins a game and draws the next", async (t) => {
  const page = await run(t, "tic-tac-jello");
  await screen(page, "......... w");
  await page.keyboard.press("o");
  for (const [key, after] of [
    ["1", "r...b.... w"],
    ["2", "rrb.b.... w"],
    ["4", "rrbrb.b.. b"],
    ["j", "......... w"],
    ["q", "r...b.... w"],
    ["w", "rrb.b.... w"],
    ["z", "rrbbb.r.. w"],
    ["d", "rrbbbrr.b w"],
    ["x", "rrbbbrrrb g"],
  ]) {
    await page.keyboard.press(key);
    await screen(page, after);
  }
  await digits(page, "0 1");
});

test("a German keyboard is listed with its own letters, and its number pad plays", async (t) => {
  const page = await run(t, "tic-tac-jello");
  await page.addInitScript(() => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyZ", "y"]])));
  await page.reload();
  await page.locator("#keys button", { hasText: "box 7" }).getByText("Y", { exact: true }).waitFor();
  await screen(page, "......... w");
  const tap = (init) =>
    page.evaluate((keys) => {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, keys));
    }, init);
  await tap({ code: "KeyZ", key: "y" });
  await tap({ code: "Numpad5", key: "5" });
  await screen(page, "....b.r.. w");

  // Where Dvorak has its P, and AZERTY its comma.
  await tap({ code: "KeyR", key: "p" });
  await state(page, "paused");
  const paused = await clock(page);
  await tap({ code: "KeyM", key: "," });
  await until(
    () => clock(page),
    (seconds) => seconds < paused,
  );
});

test("saving the program reloads the board, and a mistake is shown at its line", async (t) => {
  const folder = scratch(t);
  fs.cpSync(new URL("../../systems/tic-tac-jello", import.meta.url), folder, { recursive: true });
  const file = path.join(folder, "program/game.psm");
  const program = fs.readFileSync(file, "utf8");
  const line = program.split("\n").findIndex((text) => text.includes("LOAD ink, white")) + 1;

  const page = await run(t, folder);
  await screen(page, "......... w");
  fs.writeFileSync(file, program.replace("LOAD ink, white", "LOAD ink, whit"));
  await page.locator("#problems").getByText(`game.psm:${line}`).waitFor();
  await state(page, "running");
  fs.writeFileSync(file, program.replace("LOAD ink, white", "LOAD ink, lime"));
  await screen(page, "......... g");
});
