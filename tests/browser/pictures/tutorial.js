// Walks through docs/tutorial.md, and takes its pictures. It fails if the walk no longer leads to the bug.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { replaceIn, run, scratch } from "../harness.js";
import { answered, card, clickPixel, row } from "../inspector.js";
import { clockPasses, state } from "../page.js";

const PORTS = "(kind), .turn(turn), .col(col), .row(row),\n        .any_full";
const PLANTED = PORTS.replace("kind", "next_kind");
/** The first piece has landed by then, and the second has not. */
const SECONDS = 5.2;

/** Scrolls a step to the top of the inspector. */
function toTop(step) {
  return step.evaluate((element) => (element.closest(".steps").scrollTop = element.offsetTop));
}

test("tutorial", async (t) => {
  const parent = scratch(t);
  const [folder, game] = ["mine", "mine/rtl/game/game.v"].map((name) => path.join(parent, name));
  execFileSync(process.env.BENCHTOP, ["new", folder, "--from", "tetris"], { stdio: "ignore" });
  replaceIn(game, PORTS, PLANTED);

  const page = await run(t, folder);
  const shoot = async (name, part = page) => {
    await page.mouse.move(0, 0);
    // The reader's folder is called just `mine`.
    await page.locator("figcaption").evaluateAll((captions) => {
      for (const caption of captions)
        caption.textContent = caption.textContent.replace(/.*[/\\](?=mine)/, "");
    });
    await part.screenshot({ path: `docs/tutorial-${name}.png` });
  };
  await clockPasses(page, SECONDS);
  await clickPixel(page, 399, 410);
  await state(page, "paused");
  await answered(page);
  await shoot("pixel");

  const inspector = page.locator("#inspector");
  const change = card(page, "rows[17]");
  assert.match(await change.innerText(), /last changed at this clock edge/);
  await toTop(change);
  await shoot("change", inspector);

  const port = page.locator(".trail > .minor", {
    hasText: /field\.kind\[2:0\] = 4 is passed on from .*next_kind/,
  });
  await port.locator("summary").click();
  assert.match(await port.innerText(), /game\.v:100/);
  await toTop(card(page, "painted.painted"));
  await shoot("port", inspector);

  await port.getByRole("button", { name: /^Waveform/ }).click();
  await page.getByRole("tab", { name: "Signals" }).click();
  for (const name of ["tetris.game.piece.kind", "tetris.game.state"]) {
    await page.getByLabel("Search the signals").fill(name);
    await row(page, name).getByRole("button").click();
  }
  await page.getByLabel("Zoom", { exact: true }).selectOption("Clocks");
  await page.getByRole("button", { name: "Zoom out" }).click({ clickCount: 2 });
  await page.locator('.waves[aria-busy="false"]').waitFor();
  assert.deepEqual(await page.locator(".traces .value").allInnerTexts(), ["4", "3", "JUDGE"]);
  await shoot("waves", page.locator(".waves"));

  await page.getByRole("button", { name: "Time" }).click();
  await page.getByLabel("Replay after a save").check();
  replaceIn(game, PLANTED, PORTS);
  await page.getByRole("tab", { name: "Why" }).click();
  await page.locator(".traces .value").first().filter({ hasText: "3" }).waitFor();
});
