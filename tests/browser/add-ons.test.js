// The modules that plug into a board, and attaching parts from the page.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { copyOfLamps, PROBE, run, scratch } from "./harness.js";
import { centre, digits, led, onBoard, pixel } from "./page.js";

const ALL = fileURLToPath(new URL("../cases/add-ons", import.meta.url));

const white = (page, x, y) => pixel(page, x, y, "255,255,255");

test("a keypad, a stick and a mouse work by keys and by pointer, and an OLED shows it", async (t) => {
  const page = await run(t, ALL);
  await white(page, 48, 31);
  await page.keyboard.press("7");
  await digits(page, "7000");
  await onBoard(page, "keypad 4").click();
  await digits(page, "4000");

  await page.keyboard.down("ArrowUp");
  await white(page, 48, 0);
  await page.keyboard.up("ArrowUp");
  const [x, y] = await centre(page.locator(".stick"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y + 60);
  await white(page, 16, 63);
  await page.mouse.up();
  await white(page, 48, 31);

  const pad = page.getByRole("application", { name: "Mouse pad" });
  await pad.press("ArrowRight");
  await digits(page, "4008");
  await page.locator(".oled canvas").click({ force: true });
  await page.getByText("Esc gives your mouse back").waitFor();
  await page.mouse.down({ button: "right" });
  await led(page, 4, 1);
  await page.evaluate(() => document.exitPointerLock());
  await led(page, 4, 0);
});

test("F enlarges the monitor, and not a TFT beside it", async (t) => {
  const folder = scratch(t);
  fs.cpSync(PROBE, folder, { recursive: true });
  const pins = '{ cs = "JA1", mosi = "JA2", dc = "JA3", sck = "JA4" }';
  fs.writeFileSync(`${folder}/benchtop.toml`, `[[part]]\ntype = "tft"\nname = "lcd"\npins = ${pins}\n`);
  const page = await run(t, folder);
  await page.locator(".monitor + .tft").waitFor();
  await page.keyboard.press("f");
  const enlarged = page.locator(".monitor:has(:fullscreen)");
  assert.equal(await enlarged.getAttribute("aria-label"), "Monitor");
});

test("a loose pin is listed, takes a part by keyboard, and keeps it once asked", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  edit("input  wire       clk,", "input wire clk, input wire spare,");
  edit("led[4] = 1'b0", "led[4] = spare");
  fs.appendFileSync(`${folder}/lamps.xdc`, "set_property PACKAGE_PIN J3 [get_ports spare]\n");
  const page = await run(t, folder);
  await page.getByText("1 pin leads to no part").press("Enter");
  await page.getByText("spare on JXADC1").waitFor();
  await page.getByRole("button", { name: "Attach knob to spare" }).press("Enter");

  const knob = page.getByRole("slider", { name: "spare" });
  await led(page, 4, 1);
  await knob.press("Home");
  await led(page, 4, 0);
  const lines = await page.textContent("#offers pre");
  assert.equal(fs.existsSync(`${folder}/benchtop.toml`), false);

  await page.getByRole("button", { name: "Add to benchtop.toml" }).press("Enter");
  await page.locator("#offers").waitFor({ state: "hidden" });
  assert.equal(fs.readFileSync(`${folder}/benchtop.toml`, "utf8"), lines);
  await knob.press("End");
  await led(page, 4, 1);
});
