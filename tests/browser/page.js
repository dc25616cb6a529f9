// Finds things on a board's page, and waits for them.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Nothing waits this long unless it has failed, however busy the machine is. */
export const PATIENCE_MS = 120_000;

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** A switch or a button in the drawing of the board. */
export const onBoard = (page, name) => page.locator(`#board [aria-label="${name}" i]`);

export const scrollsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The board time in seconds, as the toolbar rounds it. */
export const clock = async (page) => parseFloat(await page.textContent("#clock"));

export function clockPasses(page, seconds) {
  return page.waitForFunction(
    (time) => parseFloat(document.getElementById("clock").textContent) > time,
    seconds,
  );
}

/** Waits until an LED looks this bright, from 0 to 1. */
export function led(page, number, level) {
  return page.locator(`[data-led="LD${number}"] .light[opacity="${level}"]`).waitFor({ state: "attached" });
}

/** Waits until the 7-segment display reads `text`. */
export function digits(page, text) {
  return page.getByRole("img", { name: `Display: ${text}`, exact: true }).waitFor();
}

/** Waits until the board is `running`, `paused`, `broken`, `halted` or `offline`. A slow board is running. */
export function state(page, name) {
  return page
    .locator(`body[data-state="${name}"], body[data-state="${name === "running" ? "slow" : name}"]`)
    .waitFor();
}

/** Waits until the monitor has a picture. */
export const locked = (page) => page.locator('.monitor[data-locked="true"]').waitFor();

/**
 * Pixels of the first screen, each as `"255,0,0"`, or as undefined before there is a picture.
 * @param {import("playwright-core").Page} page
 * @param {number[][]} places in the design's own pixels
 */
export function colours(page, places) {
  return page.evaluate((all) => {
    const canvas = document.querySelector(".glass canvas[data-width]");
    const zoom = canvas?.width / canvas?.dataset.width;
    const read = ([x, y]) => canvas?.getContext("2d").getImageData(x * zoom, y * zoom, 1, 1).data;
    return all.map((place) => read(place)?.slice(0, 3).join());
  }, places);
}

/** Reads again and again, and gives the first reading that is wanted. */
export async function until(read, isWanted) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    const reading = await read();
    if (isWanted(reading)) return reading;
    assert(Date.now() < end, `the last reading was ${JSON.stringify(reading)}`);
    await sleep(30);
  }
}

/** Waits until a pixel has this colour. */
export function pixel(page, x, y, colour) {
  return until(
    () => colours(page, [[x, y]]),
    ([seen]) => seen === colour,
  );
}
