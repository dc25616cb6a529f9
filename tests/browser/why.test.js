// Clicking a light to see the lines behind it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { copyOfLamps, PHONE, run } from "./harness.js";
import { answered, card, clickPixel } from "./inspector.js";
import { clock, digits, led, locked, onBoard, scrollsSideways, state } from "./page.js";

test("a pixel leads to the layer that drew it, and an LED to its register", async (t) => {
  const page = await run(t, "tetris");
  await locked(page);
  await clickPixel(page, 24, 300);
  await state(page, "paused");
  await answered(page);
  assert.match(
    await page.locator(".trail > li").first().innerText(),
    /Pixel \(2[345], (299|30[01])\) is #0000ff/,
  );
  assert.match(await card(page, "screen.rgb").locator(".cause").innerText(), /visible1true \? picture1 :/);
  const followed = card(page, "screen.picture").locator('[aria-expanded="true"]');
  assert.match(await followed.getAttribute("data-name"), /score_frame$/);

  // Another value of the same line replaces the steps below it.
  await card(page, "screen.picture")
    .getByRole("button", { name: /field_rgb/ })
    .click();
  await answered(page);
  assert.match(
    await card(page, "field.rgb").locator(".cause").innerText(),
    /if \(!here0true\) rgb = 3'b000;/,
  );
  assert.equal(await card(page, "around_score").count(), 0);

  await page.locator('[data-led="LD0"]').click();
  await card(page, "scoring.level").getByText("has never changed").waitFor();
});

test("a segment leads to the press that changed it, and the board can go there", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  edit("presses + 1;", "presses + 1; // <img src=x onerror=alert(1)>");
  const page = await run(t, folder);
  await digits(page, "0");
  await onBoard(page, "BTNC").click();
  await digits(page, "1");
  await led(page, 2, 0);
  const segment = await page.locator(".digits .light").nth(1).boundingBox();
  await page.mouse.click(segment.x + segment.width / 2, segment.y + segment.height / 2);
  await answered(page);
  assert.match(await page.locator(".trail > li").first().innerText(), /Segment b of digit 0 is lit/);
  const change = card(page, "presses").filter({ hasText: "last changed" });
  assert.match(
    await change.locator(".cause").innerText(),
    /btnC1 && !was_pressed0true.*presses0 \+ 1; \/\/ <img src=x/,
  );
  assert.equal(await page.locator("#inspector img").count(), 0);

  const seconds = Number((await change.locator(".when").innerText()).match(/At ([\d.]+)/)[1]);
  await change.getByRole("button", { name: "Take the board to this moment" }).click();
  await page.locator('#board [aria-label="BTNC"][aria-pressed="true"]').waitFor();
  assert(Math.abs((await clock(page)) - seconds) < 0.002);
});

test("on a phone it fits, and a keyboard alone can ask", async (t) => {
  const page = await run(t, copyOfLamps(t).folder, PHONE);
  await digits(page, "0");
  await page.keyboard.press("i");
  await page.getByRole("tab", { name: "Why" }).press("Enter");
  await page.getByLabel("Part").pressSequentially("led");
  await page.keyboard.press("Tab");
  await page.keyboard.type("3\n");
  await answered(page);
  assert.match(
    await page.locator(".trail").innerText(),
    /LD3 has been lit for \d+% of the time[^]*ticks\[19:17\]0 == 0/,
  );
  assert.equal(await scrollsSideways(page), false);
  await page.keyboard.press("Escape");
  await page.locator("#inspect:focus[aria-pressed=false]").waitFor();
});
