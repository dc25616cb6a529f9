// The page on screens of different sizes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, run, serve, visit } from "./harness.js";
import { locked, scrollsSideways } from "./page.js";

/** Of `selectors`, those that cannot be seen whole without scrolling. */
async function outOfSight(page, selectors) {
  await locked(page);
  const hidden = (selector) => {
    const { left, top, right, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return height === 0 || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  };
  const results = await Promise.all(selectors.map((selector) => page.evaluate(hidden, selector)));
  return selectors.filter((_, index) => results[index]);
}

test("a laptop shows the game at full size, with its keys and the board", async (t) => {
  const page = await run(t, "tetris");
  assert.deepEqual(await outOfSight(page, ["canvas", "#keys", ".slab", "#board", "#gauge", "#problems"]), []);
  assert((await page.locator(".glass canvas").boundingBox()).width >= 640);

  await page.getByRole("button", { name: "Full screen" }).click();
  await page.locator(":fullscreen canvas").waitFor();
});

test("a phone shows the game above keys that a thumb can work", async (t) => {
  const page = await run(t, "tetris", PHONE);
  assert.deepEqual(await outOfSight(page, ["canvas", "#keys", "#gauge"]), []);
  assert.equal(await scrollsSideways(page), false);

  const key = page.getByRole("switch", { name: "classic mode" });
  assert((await key.boundingBox()).height >= 44);
  await key.tap();
  await page.locator('#board [aria-label="SW0"][aria-checked="true"]').waitFor();
});

test("a phone on its side keeps the game in sight beside its keys", async (t) => {
  const page = await run(t, "tic-tac-jello", { ...PHONE, viewport: { width: 740, height: 360 } });
  assert.deepEqual(await outOfSight(page, ["canvas", "#keys button", "#gauge"]), []);
  await page.locator("#problems").evaluate((panel) => panel.scrollIntoView());
  assert.deepEqual(await outOfSight(page, ["canvas", "#problems"]), []);
  assert.equal(await scrollsSideways(page), false);
});

test("the gallery fits a phone", async (t) => {
  const page = await visit(t, (await serve(t, [])).address, PHONE);
  await page.locator(".system").first().waitFor();
  assert.equal(await scrollsSideways(page), false);
});
