// Plays the cellular automata game through its widgets, and reads the matrix from its canvas.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { copyOfLamps, run } from "./harness.js";
import { digits } from "./page.js";

const DARK = "00000000";
const HEART = [DARK, "01100110", "11111111", "11111111", "01111110", "00111100", "00011000", DARK];

/** Waits until the matrix reads these rows, and checks that its pixels say the same. */
async function matrix(page, rows) {
  const canvas = page.getByRole("img", { name: `Matrix: ${rows.join(" ")}`, exact: true });
  const seen = await canvas.evaluate((element) => {
    const isRed = (x, y) => {
      const [red, green, , opacity] = element
        .getContext("2d")
        .getImageData(98 + 75 * x, 115 + 75 * y, 1, 1).data;
      return opacity > 128 && red > 2 * green;
    };
    const eight = [...Array(8).keys()];
    return eight.map((y) => eight.map((x) => Number(isRed(x, y))).join(""));
  });
  assert.deepEqual(seen, rows);
}

async function enter(page) {
  await page.getByRole("button", { name: "Enter and play" }).click();
  await page.getByRole("button", { name: "Stop entering" }).waitFor();
  await page.getByRole("button", { name: "Enter and play" }).waitFor();
}

test("a game is won with another ID, and a drawn grid is entered", async (t) => {
  const page = await run(t, "automata");
  await page.getByRole("img", { name: "1 for 0110, 0111, 1101", exact: true }).waitFor();
  const id = page.getByRole("spinbutton", { name: "Student ID" });
  assert.equal(await id.inputValue(), "21500000");
  await page.getByRole("button", { name: "Heart" }).click();
  await id.clear();
  await id.pressSequentially("21001234");
  await id.press("Enter");
  const groups = "12122323 34341414 12122323 34341414 34344343 21211212 34344343 21211212";
  await page.getByRole("img", { name: groups }).waitFor();
  // The digits went into the field, and flipped no switch.
  assert.equal(await page.locator('[role="switch"][aria-checked="true"]').count(), 0);

  await enter(page);
  await matrix(page, HEART);
  assert.equal(await page.locator('[data-lit="true"]').count(), 32);
  for (const [score, key] of "Left Down Left Up Down Right Left Up Down".split(" ").entries()) {
    await page.keyboard.press(`Arrow${key}`);
    await digits(page, `000${score + 1}`);
  }
  await matrix(page, Array(8).fill(DARK));
  await page.keyboard.press("Space");
  await matrix(page, HEART);

  // A drag along the top row, and then one cell by keyboard.
  await page.getByRole("button", { name: "Clear", exact: true }).click();
  const cell = (row, column) => page.getByRole("button", { name: `Row ${row}, column ${column}` });
  await cell(1, 1).hover();
  await page.mouse.down();
  for (const column of [2, 3]) await cell(1, column).hover();
  await page.mouse.up();
  await cell(1, 1).focus();
  for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await digits(page, "0000");
  await enter(page);
  await matrix(page, ["11100000", ...Array(6).fill(DARK), "00000010"]);
});

test("what a project writes in a widget stays text", async (t) => {
  const { folder } = copyOfLamps(t);
  const text = "<i>x</i> & y";
  const tables = `widget = [
    { type = "drawing", title = "T", note = "T", button = "T", size = [1, 1], steps = [], presets = { "T" = "#" } },
    { type = "grid", title = "T", size = [1, 1], signal = "clk", legend = [{ colour = "#000000", text = "T", label = "T" }] },
  ]`;
  fs.writeFileSync(path.join(folder, "benchtop.toml"), tables.replaceAll('"T"', `"${text}"`));
  const page = await run(t, folder);
  await page.getByRole("listitem").filter({ hasText: text }).waitFor();
  assert.equal(await page.getByRole("button", { name: text }).count(), 2);
  assert.equal(await page.locator(".widgets i").count(), 0);
});
