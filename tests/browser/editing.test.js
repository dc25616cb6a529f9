// Saving files while the page is open.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { copyOfLamps, run } from "./harness.js";
import { row } from "./inspector.js";
import { led, onBoard, state } from "./page.js";

test("an error shows its line and leaves the last design running, until it is fixed", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  const page = await run(t, folder);
  await state(page, "running");

  edit("led[4] = 1'b0", "led[4] = ~presess[0]");
  const problem = page.locator("#problem-list .error");
  assert.equal(await problem.locator("mark").first().textContent(), "presess");
  assert.match(await problem.locator("figcaption").first().textContent(), /lamps\.v:23:20$/);
  await onBoard(page, "SW0").click();
  await led(page, 0, 1);
  await led(page, 4, 0);

  edit("presess", "presses");
  await led(page, 4, 1);
  await led(page, 0, 1);
  assert.equal(await problem.count(), 0);
});

test("a project that is broken from the start shows why, and starts when it is fixed", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  edit("= sw;", "= sw +;");
  const page = await run(t, folder);
  await state(page, "broken");
  assert.match(await page.textContent("#problem-list pre"), /assign led\[1:0\] = sw \+/);
  edit("= sw +;", "= ~sw;");
  await led(page, 0, 1);
});

test("names and source lines that look like markup stay text", async (t) => {
  const markup = `<img src=x onerror="document.title='run'">`;
  const { folder, edit } = copyOfLamps(t, markup);
  const controls = `[controls]\npress = { input = "btnC", keys = ["b"], label = ${JSON.stringify(markup)} }\n`;
  fs.writeFileSync(`${folder}/benchtop.toml`, controls);
  const page = await run(t, folder);
  await page.locator("#keys").getByText(markup).waitFor();
  assert.equal(await page.textContent("h1"), markup);

  edit("= sw;", `= nothing; // ${markup}`);
  fs.renameSync(`${folder}/lamps.v`, `${folder}/${markup}.v`);
  await page.locator("figcaption", { hasText: `${markup}.v:` }).waitFor();
  await page.locator("#problem-list pre", { hasText: markup }).waitFor();
  assert.equal(await page.locator("img:not(.brand img)").count(), 0);
  assert.equal(await page.title(), `${markup} · Benchtop`);
});

test("a signal whose name looks like markup stays text", async (t) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  const { folder, edit } = copyOfLamps(t);
  edit("assign led[2] = btnC;", `wire \\${markup} = btnC; assign led[2] = \\${markup} ;`);
  const page = await run(t, folder);
  await state(page, "running");
  await page.keyboard.press("i");
  await page.keyboard.type("onerror");
  await row(page, markup).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await page.getByRole("region", { name: "Waveform" }).getByText(markup).waitFor();
  await page.locator('[data-led="LD2"]').click();
  await page.locator(".trail").getByText(markup).first().waitFor({ state: "attached" });
  assert.equal(await page.locator("img:not(.brand img)").count(), 0);
});

test("the worst warning comes first, and harmless ones are folded away", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  const unused = "reg [3:0] spare; always @* spare = 20;";
  const counter = "reg [3:0] laps; always @(posedge clk) laps <= laps == 20 ? 0 : laps + 1;";
  edit(/assign led\[4\] = 1'b0;/, `${unused}\n${counter}\nassign led[4] = laps[3];`);
  const page = await run(t, folder);
  const titles = page.locator("#problem-list h3");
  assert.match(await titles.first().textContent(), /the counter laps never reaches 20/);
  assert.equal(await titles.nth(1).isVisible(), false);
  await page.getByText("Probably harmless: 1").click();
  assert.equal(await titles.nth(1).isVisible(), true);
});
