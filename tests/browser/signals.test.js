// The tree of signals, and their waveform.

import assert from "node:assert/strict";
import { test } from "node:test";
import { copyOfLamps, run } from "./harness.js";
import { answered, card, row } from "./inspector.js";
import { digits, led, onBoard, state } from "./page.js";

const shows = (page, label, value) => row(page, label).getByText(value, { exact: true }).waitFor();

test("the tree opens, searches, and names a state", async (t) => {
  const page = await run(t, "tetris");
  await state(page, "running");
  await page.getByRole("button", { name: "Inspect" }).click();
  await row(page, "tetris").click();
  await row(page, "game").click();
  await row(page, "field").click();
  await row(page, "rows[0 to 17]").waitFor();

  await page.getByLabel("Search the signals").fill("game.state");
  await shows(page, "tetris.game.state", "PLAY");
  await page.getByRole("combobox", { name: "Radix", exact: true }).selectOption("bin");
  await shows(page, "tetris.game.state", "0b001");
  await page.getByLabel("Search the signals").fill("rows[17]");
  await row(page, "tetris.game.field.rows[17]").waitFor();
});

test("by keyboard, a live value gets a waveform, and its edge an explanation", async (t) => {
  const page = await run(t, copyOfLamps(t).folder);
  await digits(page, "0");
  await page.keyboard.press("i");
  await page.keyboard.type("presses");
  await page.getByText("1 found").waitFor();
  await shows(page, "presses", "0");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");

  await onBoard(page, "BTNC").click();
  await shows(page, "presses", "1");
  await led(page, 2, 0);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByLabel("Zoom", { exact: true }).selectOption("Minute");
  const waves = page.getByRole("region", { name: "Waveform" });
  const drawn = () => page.locator('.waves[aria-busy="false"]').waitFor();
  await drawn();
  await waves.locator("canvas").press("ArrowLeft");
  const edge = await waves.getByRole("status").innerText();
  assert.match(edge, /^\d+\.\d{3}\s\d{3}\s\d\d5 s$/);
  assert.equal(await waves.locator(".value").innerText(), "1");

  // Close up, a click left of the edge finds the old value.
  await page.getByLabel("Zoom", { exact: true }).selectOption("Clocks");
  await drawn();
  await waves.locator("canvas").press("Enter");
  await answered(page);
  assert.match(await card(page, "presses").first().innerText(), new RegExp(`${edge}[^]*presses0 \\+ 1`));
  await waves.locator("canvas").click({ position: { x: 5, y: 30 } });
  await waves.locator(".value", { hasText: "0" }).waitFor();
});

test("of very many signals and a large memory, only those in sight are drawn", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  const many = `reg [7:0] ram [0:999999];
    initial ram[765432] = 42;
    genvar i;
    for (i = 0; i < 5000; i = i + 1) begin : cells wire [15:0] own = i + sw; end
    endmodule`;
  edit("endmodule", many);
  const page = await run(t, folder);
  await digits(page, "0");
  await page.keyboard.press("i");
  await page.keyboard.type("own");
  await page.getByText("5,000 found").waitFor();
  await page.getByRole("tree").press("End");
  await shows(page, "cells[4999].own", "4999");
  assert((await page.getByRole("treeitem").count()) < 60);
  await page.getByLabel("Search the signals").fill("ram[765432]");
  await shows(page, "ram[765432]", "42");

  // The tree follows a save.
  edit("= 42", "= 43");
  await shows(page, "ram[765432]", "43");
});
