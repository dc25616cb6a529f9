// The bar of time controls: speeds and steps, rewinding, running until, replaying after a save, and saving.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { copyOfLamps, run, scratch } from "./harness.js";
import { button, clockPasses, digits, led, scrollsSideways, state } from "./page.js";

const slider = (page) => page.getByRole("slider", { name: "Timeline" });
const says = (page, text) => page.locator("#deck [role=status]", { hasText: text }).waitFor();
const shown = (page) => page.textContent("#deck .now");
/** The board time in nanoseconds. */
const now = async (page) => Math.round(parseFloat((await shown(page)).replaceAll(" ", "")) * 1e9);

/** Opens the bar on a paused board. */
async function open(t, project, options) {
  const page = await run(t, project, options);
  await state(page, "running");
  assert(await page.isHidden("#deck"));
  await button(page, "Pause").click();
  await state(page, "paused");
  await button(page, "Time").click();
  return page;
}

/** Does something that takes the board to another time, and gives that. */
async function travel(page, action) {
  const before = await shown(page);
  await action();
  await page.waitForFunction((text) => document.querySelector("#deck .now").textContent !== text, before);
  await state(page, "paused");
  return now(page);
}

const step = (page, name) => travel(page, () => button(page, `One ${name}`).click());

async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await step(page, "frame forward");
}

async function runUntil(page, signal, value = "") {
  await page.getByLabel("Signal to run until").fill(signal);
  await page.getByLabel("Value to run until").fill(value);
  await page.keyboard.press("Enter");
}

/** Presses the centre button twice, and goes on until the display says so. */
async function pressTwice(page) {
  for (let press = 0; press < 2; press++) await page.getByRole("button", { name: "BTNC" }).first().click();
  await frames(page, 14);
  await digits(page, "2");
}

async function save(page, name, folder) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const file = path.join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

function assertPasses(...args) {
  const { status, stdout, stderr } = spawnSync(process.env.BENCHTOP, ["check", ...args], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
}

test("steps go by clock, line and frame, and show the beam", async (t) => {
  const page = await open(t, "tetris");
  await frames(page, 3);
  const frame = await now(page);
  const beam = async () => (await page.textContent(".beam-place")).match(/-?\d+/g).map(Number);
  const line = await step(page, "line forward");
  const [x, y] = await beam();
  assert.equal((await step(page, "line forward")) - line, 32_000);
  assert.deepEqual(await beam(), [x, y + 1]);
  const clock = await step(page, "clock forward");
  assert.equal((await step(page, "clock forward")) - clock, 20);
  assert.equal(await step(page, "clock back"), clock);
  assert.equal(await step(page, "frame back"), frame);
});

test("slow motion shows the beam go down, and fast forward outruns the clock", async (t) => {
  const page = await open(t, "tetris");
  await page.getByLabel("Speed").selectOption("1/100×");
  const [before, started] = [await now(page), Date.now()];
  await button(page, "Pause").click();
  await page.locator('.beam[visibility="visible"]').waitFor();
  await page.locator("#speed", { hasText: "real time" }).waitFor();
  assert(((await now(page)) - before) / 1e6 < (Date.now() - started) / 100 + 1);
  await page.getByLabel("Speed").selectOption("Fastest");
  await page.waitForFunction(() => parseFloat(document.getElementById("speed").textContent) > 1.1);
  assert.equal(await page.locator(".beam").count(), 0);
});

test("the timeline goes back, replays what was played, and plays on in another way", async (t) => {
  const page = await open(t, copyOfLamps(t).folder);
  await page.getByRole("switch", { name: "SW1" }).first().click();
  await pressTwice(page);
  const end = await now(page);

  const { x, y, width, height } = await slider(page).boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 5, y + height / 2, { steps: 8 });
  await page.mouse.up();
  await page.locator("#deck .now", { hasText: "0.000 s" }).waitFor();
  await page.getByRole("switch", { name: "SW1", checked: false }).first().waitFor();
  await button(page, "Replay").click();
  await digits(page, "2");
  await state(page, "paused");
  assert.equal(await now(page), end);
  await page.getByRole("switch", { name: "SW1", checked: true }).first().waitFor();

  // By keyboard, to between the two presses.
  await slider(page).focus();
  for (let key = 0; key < 2; key++) await travel(page, () => page.keyboard.press("ArrowLeft"));
  await digits(page, "1");
  await page.keyboard.press("Enter");
  await clockPasses(page, end / 1e9 + 0.2);
  await digits(page, "1");
  await led(page, 2, 0);
});

test("running until a signal changes or takes a value stops at that instant", async (t) => {
  const page = await open(t, copyOfLamps(t).folder);
  await runUntil(page, "tick");
  await says(page, "did you mean `ticks`");
  await runUntil(page, "presses", "16");
  await says(page, "does not fit");
  await runUntil(page, "ticks", "20'h12345");
  await says(page, "ticks became");
  // The first rising edge is at 5 ns, and makes it 1.
  assert.equal((((await now(page)) + 5) / 10) % 2 ** 20, 0x12345);
  await runUntil(page, "presses");
  await says(page, "Running until presses changes");
  await page.getByRole("button", { name: "BTNC" }).first().click();
  await says(page, "presses changed");
  await state(page, "paused");
});

test("a save replays the inputs on the new design, and that can be stopped", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  const page = await open(t, folder);
  await page.getByLabel("Replay after a save").click();
  await pressTwice(page);
  const end = await now(page);
  await button(page, "Save…").click();
  await button(page, "Digits").click();
  await page.getByRole("list", { name: "Expectations" }).getByText("digits").waitFor();

  edit("presses + 1", "presses + 2");
  await digits(page, "E");
  await says(page, 'does not hold for the new design: digits = "   2"');
  assert.equal(await now(page), end);

  // A long play, and then a design that is busy on every clock: this count takes all its values before it repeats.
  await page.getByLabel("Speed").selectOption("Fastest");
  await button(page, "Pause").click();
  await clockPasses(page, 30);
  edit("ticks + 1", "ticks * ticks * 2 + ticks * 3 + 1");
  await page.getByRole("progressbar", { name: "Replaying the inputs" }).waitFor();
  await button(page, "Stop").click();
  await state(page, "paused");
  await button(page, "Replay").click({ trial: true });
  assert((await now(page)) < 30e9);
});

test("the play is saved as a script that passes, a screenshot and a GIF", async (t) => {
  const folder = scratch(t);
  const page = await open(t, "tetris", { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  await page.keyboard.press("c");
  await frames(page, 10);
  await button(page, "Save…").click();
  await button(page, "LEDs").click();
  await button(page, "Pixel").press("Enter");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Enter");
  await button(page, "Pixel").click();
  await page.locator(".crosshair").click({ position: { x: 0, y: 0 } });
  await page
    .getByRole("listitem")
    .getByText(/pixel \([01], [01]\)/)
    .waitFor();
  assert.equal(await scrollsSideways(page), false);

  const [end, script] = [await now(page), await save(page, "Check script", folder)];
  assert.match(fs.readFileSync(script, "utf8"), /set = [^]*expect.led = [^]*x = 304, y = 240/);
  await says(page, "benchtop check tetris --script check.toml");
  const picture = path.basename(await save(page, "Screenshot", folder));
  fs.appendFileSync(script, `expect.picture = "${picture}"\n`);
  assertPasses("tetris", "--script", script);

  const gif = fs.readFileSync(await save(page, "GIF", folder));
  assert.deepEqual(
    [gif.toString("latin1", 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)],
    ["GIF89a", 640, 480],
  );
  await state(page, "paused");
  assert.equal(await now(page), end);
});

test("Life's panel is recorded, and goes back with the board", async (t) => {
  const folder = scratch(t);
  const page = await open(t, "life");
  await frames(page, 12);
  const lamp = page.getByRole("button", { name: /^LED( |$)/ });
  await lamp.click();
  await frames(page, 3);
  await button(page, "Save…").click();
  for (const name of ["Serial", "LEDs"]) await button(page, name).click();
  await page.getByRole("listitem").getByText("led = 0x1").waitFor();
  for (let frame = 0; frame < 4; frame++) await step(page, "frame back");
  await lamp.and(page.locator('[aria-pressed="false"]')).waitFor();
  const script = await save(page, "Check script", folder);
  assert.match(fs.readFileSync(script, "utf8"), /type = "b011\\n"[^]*expect.serial/);
  assertPasses("life", "--script", script);
});
