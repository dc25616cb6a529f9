// Switches, buttons and lights, and the toolbar.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { copyOfLamps, run, serve, visit } from "./harness.js";
import { digits, led, onBoard, state } from "./page.js";

test("switches slide and light their LEDs, by mouse and by keyboard", async (t) => {
  const page = await run(t, copyOfLamps(t).folder);
  await onBoard(page, "SW1").click();
  await led(page, 1, 1);
  await led(page, 0, 0);
  assert.equal(await onBoard(page, "SW1").getAttribute("aria-checked"), "true");

  await onBoard(page, "SW1").press("Tab");
  await page.keyboard.press("Space");
  await led(page, 0, 1);
  await page.keyboard.press("Enter");
  await led(page, 0, 0);
  assert.equal(await page.locator(".monitor").count(), 0);
});

test("an LED glows by its duty cycle", async (t) => {
  const page = await run(t, copyOfLamps(t).folder);
  // An eighth of the light looks three eighths as bright.
  await led(page, 3, 0.375);
});

test("a held button is let go when the window loses the focus", async (t) => {
  const page = await run(t, copyOfLamps(t).folder);
  await onBoard(page, "BTNC").focus();
  await page.keyboard.down("Space");
  await led(page, 2, 1);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await led(page, 2, 0);
});

test("a paused board keeps its taps, contacts can bounce, and a power cycle keeps the switches", async (t) => {
  const page = await run(t, copyOfLamps(t).folder);
  await onBoard(page, "SW0").click();
  await page.getByRole("button", { name: "Pause" }).click();
  await state(page, "paused");
  await onBoard(page, "BTNC").dblclick();
  await digits(page, "0");
  await page.getByRole("button", { name: "Pause" }).click();
  await digits(page, "2");

  await page.getByRole("button", { name: "Power cycle" }).click();
  await digits(page, "0");
  await led(page, 0, 1);

  await page.getByRole("button", { name: "Bounce" }).click();
  await onBoard(page, "BTNC").click();
  await digits(page, "E");
});

test("two tabs share one board, and both find a restarted server", async (t) => {
  const args = ["run", copyOfLamps(t).folder];
  const { address, stop } = await serve(t, args);
  const [one, other] = [await visit(t, address), await visit(t, address)];
  await onBoard(one, "SW0").click();
  await led(other, 0, 1);

  await stop();
  await state(one, "offline");
  await serve(t, args, new URL(address).port);
  await led(one, 0, 0);
  await onBoard(other, "SW1").click();
  await led(one, 1, 1);
});

test("a monitor with no picture says why", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  edit("input  wire       clk,", "input wire clk, output wire hsync, output wire vsync,");
  edit("endmodule", "assign {hsync, vsync} = {ticks[10:7] != 0, 1'b1};\nendmodule");
  const pins =
    "set_property PACKAGE_PIN P19 [get_ports hsync]\nset_property PACKAGE_PIN R19 [get_ports vsync]\n";
  fs.appendFileSync(`${folder}/lamps.xdc`, pins);
  const page = await run(t, folder);
  await page.locator(".no-picture", { hasText: /vsync|48\.8 kHz/ }).waitFor();
});
