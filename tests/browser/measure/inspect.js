// How long the inspector takes to answer: from the click or the key, as the page sees it, to the first step and the last.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { copyOfLamps, run } from "../harness.js";
import { answered, clickPixel, row } from "../inspector.js";
import { locked, state } from "../page.js";
import { spread } from "./figures.js";

const CLICKS = 15;
const PLAY_MS = 10_000;

/** Milliseconds from the last click or key of `act` to each change of the elements within `selector`. */
async function changes(page, selector, act, ended) {
  await page.evaluate((within) => {
    window.times = [];
    window.watcher = new MutationObserver((records) => {
      if (records.some(({ addedNodes }) => addedNodes.length))
        window.times.push(performance.now() - window.began);
    });
    window.watcher.observe(document.querySelector(within), { childList: true, subtree: true });
    for (const type of ["click", "keydown", "input"])
      addEventListener(type, ({ timeStamp }) => (window.began = timeStamp), true);
  }, selector);
  await act();
  await ended();
  return page.evaluate(() => (window.watcher.disconnect(), window.times));
}

const ask = (page, act) => changes(page, ".trail", act, () => answered(page));

for (const system of ["tetris", "tic-tac-jello", "space-impact"]) {
  test(system, async (t) => {
    const page = await run(t, system);
    await locked(page);
    const firsts = [];
    for (let click = 0; click <= CLICKS; click++) {
      await sleep(400);
      firsts.push((await ask(page, () => clickPixel(page, 40 + click * 37, 70 + ((click * 131) % 340))))[0]);
      await page.locator("#pause").click();
      await state(page, "running");
    }
    t.diagnostic(`the first click ${firsts.shift().toFixed(0)} ms; later ones: ${spread(firsts)}`);
  });
}

test("a search back to power-up", async (t) => {
  const page = await run(t, "tetris");
  await state(page, "running");
  await sleep(PLAY_MS);
  const times = await ask(page, () => page.locator('[data-led="LD0"]').click());
  const played = await page.textContent("#clock");
  t.diagnostic(
    `first step ${times[0].toFixed(0)} ms; the search through ${played} ${times.at(-1).toFixed(0)} ms`,
  );
});

test("100,000 signals and a memory of four million words", async (t) => {
  const { folder, edit } = copyOfLamps(t);
  const wires = Array.from({ length: 10 }, (_, at) => `wire [7:0] w${at} = presses + i + ${at};`).join("\n");
  edit(
    "endmodule",
    `reg [7:0] ram [0:4194303];\ngenvar i;\nfor (i = 0; i < 10000; i = i + 1) begin : cells\n${wires}\nend\nendmodule`,
  );
  const page = await run(t, folder);
  await state(page, "running");
  const opening = await changes(
    page,
    ".tree",
    () => page.keyboard.press("i"),
    () => row(page, "cells[0]").waitFor(),
  );
  t.diagnostic(`the tree opens in ${opening[0].toFixed(0)} ms`);
  for (const [text, label] of [
    ["w", "cells[0].w0"],
    ["9999 w7", "cells[9999].w7"],
    ["ram[4000000]", "ram[4000000]"],
  ]) {
    const fill = () => page.getByLabel("Search the signals").fill(text);
    const times = await changes(page, ".tree", fill, () => row(page, label).waitFor());
    t.diagnostic(`a search for ${text} takes ${times[0].toFixed(0)} ms`);
  }
  const times = await ask(page, () => page.locator('[data-led="LD1"]').click());
  t.diagnostic(`the first click ${times[0].toFixed(0)} ms`);
});
