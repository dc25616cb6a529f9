// Works Life's panel, and reads the cells from the TFT.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PHONE, run, serve, visit } from "./harness.js";
import { button, colours, scrollsSideways, until } from "./page.js";

const CELLS = { "255,0,0": "O", "0,0,0": "." };

const press = (page, name) => button(page, name).click();
const count = (page, name, value) =>
  page.locator("#life dl div", { hasText: name }).getByText(value, { exact: true }).waitFor();

/** Waits until the TFT shows these rows of a grid, with `O` for a red cell. */
function tft(page, rows) {
  const side = 320 / rows[0].length;
  const places = rows.flatMap((row, y) => [...row].map((_, x) => [(x + 0.4) * side, (y + 0.4) * side]));
  const cells = async () => (await colours(page, places)).map((colour) => CELLS[colour]).join("");
  return until(cells, (seen) => seen === rows.join(""));
}

/** Opens the editor on an empty grid of 8 x 6, and gives the place of each cell on the page. */
async function edit(page) {
  await count(page, "Population", /^\d+$/);
  await page.getByLabel("Grid Size").selectOption("8 × 6");
  await press(page, "Grid: pause and draw");
  await page.locator('.field canvas[aria-busy="false"]').waitFor();
  const { x, y, width } = await page.locator(".field canvas").boundingBox();
  return (column, row) => [x + ((column + 0.5) * width) / 8, y + ((row + 0.5) * width) / 8];
}

test("Life is drawn on, stamped on and run, from the gallery", async (t) => {
  const page = await visit(t, (await serve(t, [])).address);
  await page.locator(".card", { hasText: "Conway" }).getByRole("link").first().click();
  await press(page, "LED");
  await page.locator('[data-led="RA0"] .light[opacity="1"]').waitFor({ state: "attached" });

  const cell = await edit(page);
  await page.mouse.move(...cell(0, 0));
  await page.mouse.down();
  await page.mouse.move(...cell(3, 0));
  await page.mouse.up();
  await page.mouse.click(...cell(1, 0));
  await press(page, "Glider");
  await page.getByText("Moves one cell diagonally").waitFor();
  await page.mouse.click(...cell(6, 5));
  await page.getByText("It does not fit there").waitFor();
  await page.mouse.click(...cell(4, 4));
  await tft(page, ["O.OO....", "........", ".....O..", "......O.", "....OOO.", "........"]);

  await page.keyboard.press("KeyC");
  await page.mouse.click(...cell(0, 2));
  for (let step = 0; step < 4; step++) await page.keyboard.press("KeyN");
  await tft(page, ["........", "..O.....", "...O....", ".OOO....", "........", "........"]);
  await count(page, "Generation", "4");

  await page.keyboard.press("KeyX");
  await page.keyboard.press("Space");
  await page.locator("#life-editor").waitFor({ state: "hidden" });
  await count(page, "Generation", /^\d{3}/);
  await count(page, "Population", "5");

  await page.getByRole("slider", { name: "knob" }).press("End");
  await page.locator('[role="slider"][aria-valuenow="1023"]').waitFor();
  await press(page, "Exit");
  await press(page, "Open the panel");
  await count(page, "Population", "5");
});

test("patterns go in and out as text, and the terminal shares the line", async (t) => {
  const page = await run(t, "life");
  await edit(page);
  await press(page, "Text");
  const buffer = Buffer.from("\ufeff!Block\r\nOO\r\nOO\r\n", "utf16le");
  await page
    .locator('.drawer input[type="file"]')
    .setInputFiles({ name: "É.CELLS", mimeType: "text/plain", buffer });
  await page.getByText("4 cells. Click").waitFor();
  await page.getByLabel("Pattern to place").fill("#N Blinker\nx = 3, y = 1\n3o!");
  await press(page, "Pick up");
  await page.getByText("3 cells. Click").waitFor();
  await page.locator(".field canvas").press("Enter");

  await page.getByRole("group", { name: "Serial terminal" }).getByText("Serial", { exact: true }).click();
  await page.getByLabel("Text to send").fill("n 1");
  await press(page, "Send");
  await tft(page, ["........", "........", ".....O..", ".....O..", ".....O..", "........"]);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), "x = 1, y = 3, rule = B3/S23\no$o$o!\n");
});

test("the panel stands alone on a real port, which here is another Benchtop's", async (t) => {
  const board = await run(t, "life");
  await board.getByRole("group", { name: "Serial terminal" }).getByText("Serial", { exact: true }).click();
  await press(board, "Pseudo-terminal");
  const path = await board.locator(".terminal code", { hasText: "/dev/" }).textContent();

  const page = await visit(t, (await serve(t, ["run", "life", "--serial", path])).address);
  await page.locator(`#life[data-device="${path}"]`).waitFor();
  assert.equal(await page.locator(".tft").isVisible(), false);
  await edit(page);
  await page.getByRole("button", { name: "Blinker" }).dblclick();
  await tft(board, ["........", "........", "..OOO...", "........", "........", "........"]);
  // The first measurement of a speed, which a real board has none of, comes after half a second.
  await press(page, "Close the grid and run");
  await count(page, "Generation", /^[2-9]/);
});

test("what is pasted or undone in a field is not for the editor", async (t) => {
  const page = await run(t, "life");
  const cell = await edit(page);
  await page.mouse.click(...cell(0, 0));
  await count(page, "Population", "1");
  const paste = (target, text) =>
    target.evaluate((element, pattern) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pattern);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await paste(page.locator("body"), "3o!");
  await page.getByText("3 cells. Click").waitFor();

  await press(page, "Time");
  const field = page.getByLabel("Signal to run until");
  await paste(field, "2o!");
  await field.press("Control+z");
  await page.locator(".field canvas").press("Enter");
  await tft(page, ["O.......", "........", "........", "....OOO.", "........", "........"]);
});

test("a phone can tap cells, and nothing sticks out", async (t) => {
  const page = await run(t, "life", PHONE);
  const cell = await edit(page);
  await page.touchscreen.tap(...cell(7, 0));
  await count(page, "Population", "1");
  assert.equal(await scrollsSideways(page), false);
});
