// The page when the design is too slow, or the server turns it away.

import assert from "node:assert/strict";
import { test } from "node:test";
import { copyOfLamps, PROBE, serve, visit } from "./harness.js";
import { led, state } from "./page.js";

test("a design that cannot keep up says so, and gets every tap", async (t) => {
  const page = await visit(t, (await serve(t, ["run", PROBE, "--param", "BALLAST=12"])).address);
  await page.getByText("cannot keep up").waitFor();
  // Far quicker than the design can take them.
  for (let tap = 0; tap < 3; tap++) await page.keyboard.press("b");
  await led(page, 1, 1);
  await led(page, 0, 1);
  assert.equal(await page.getAttribute("body", "data-state"), "slow");
});

test("a tab that is one too many says so, and takes the next free seat", async (t) => {
  const { address } = await serve(t, ["run", copyOfLamps(t).folder]);
  const first = await visit(t, address);
  await state(first, "running");
  await first.evaluate(async () => {
    window.sockets = Array.from({ length: 31 }, () => new WebSocket(`ws://${location.host}/socket`));
    await Promise.all(window.sockets.map((socket) => new Promise((resolve) => (socket.onmessage = resolve))));
  });
  const last = await visit(t, address);
  await last.getByText("a board takes at most 32 tabs").waitFor();
  await first.evaluate(() => window.sockets[0].close());
  await state(last, "running");
});
