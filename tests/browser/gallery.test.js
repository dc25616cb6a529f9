// The gallery of built-in systems.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./harness.js";
import { locked } from "./page.js";

test("the gallery leads to a game on either board, by keyboard alone", async (t) => {
  const page = await visit(t, (await serve(t, [])).address);
  const card = page.locator(".card", { hasText: "Tetris" });
  await card.waitFor();
  assert.equal(
    await card.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
    640,
  );
  assert.match(await page.textContent("#own"), /benchtop run/);

  for (const board of ["Nexys 2", "Basys 3"]) {
    await card.getByRole("link", { name: board }).press("Enter");
    await page.getByRole("group", { name: board }).waitFor();
    await locked(page);
    assert.equal(await page.title(), "Tetris · Benchtop");
    await page.getByRole("link", { name: "Benchtop" }).press("Enter");
  }
});
