// Frame rate, tearing and the delay from a key to the picture, read from the canvas as the browser is about to show it.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PROBE, serve, visit } from "../harness.js";
import { locked, state } from "../page.js";
import { browserSeconds, spread } from "./figures.js";

const SECONDS = 5;
const KEYS = 40;

async function openProbe(t, ...flags) {
  const page = await visit(t, (await serve(t, ["run", PROBE, ...flags])).address);
  await state(page, "running");
  return page;
}

/** Has the page note what the probe's picture says at every refresh, and when keys move. */
async function watchPicture(page) {
  await locked(page);
  await sleep(500);
  await page.evaluate(() => {
    const canvas = document.querySelector(".monitor canvas");
    const read = (y) => {
      const [red, green, blue] = canvas.getContext("2d").getImageData(8, y, 1, 1).data;
      return { frame: (red & 0xf0) | (green & 0x0f), pressed: blue > 0 };
    };
    Object.assign(window, { shown: [], moves: [] });
    const look = () => {
      const [top, bottom] = [read(0), read(canvas.height - 1)];
      window.shown.push({ ...bottom, torn: top.frame !== bottom.frame, at: performance.now() });
      requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    for (const type of ["keydown", "keyup"])
      addEventListener(type, ({ timeStamp }) =>
        window.moves.push({ pressed: type === "keydown", at: timeStamp }),
      );
  });
}

test("frames", async (t) => {
  const page = await openProbe(t);
  await watchPicture(page);
  const before = await browserSeconds();
  await sleep(SECONDS * 1000);
  const share = ((await browserSeconds()) - before) / SECONDS;
  const shown = await page.evaluate(() => window.shown);
  const fresh = shown.filter(({ frame }, index) => frame !== shown[index - 1]?.frame);
  const rate = (list) => (((list.length - 1) * 1000) / (list.at(-1).at - list[0].at)).toFixed(1);
  t.diagnostic(
    `${rate(fresh)} new frames a second, of the design's 59.5, at ${rate(shown)} refreshes a second`,
  );
  t.diagnostic(`${shown.filter(({ torn }) => torn).length} of ${shown.length} refreshes were torn`);
  t.diagnostic(`between frames: ${spread(fresh.slice(1).map(({ at }, index) => at - fresh[index].at))}`);
  t.diagnostic(`the browser used ${(share * 100).toFixed(0)}% of a core`);
});

test("keys", async (t) => {
  const page = await openProbe(t);
  await watchPicture(page);
  for (let move = 0; move < KEYS; move++) {
    await page.keyboard[move % 2 ? "up" : "down"]("b");
    // Out of step with the frames, and longer than a tap is stretched to.
    await sleep(110 + ((move * 7) % 17));
  }
  await sleep(300);
  const { shown, moves } = await page.evaluate(() => ({ shown: window.shown, moves: window.moves }));
  const changes = shown.filter(({ pressed }, index) => pressed !== (shown[index - 1]?.pressed ?? false));
  const delays = changes.map(({ at }, index) => at - moves[index].at);
  if (changes.length === moves.length) t.diagnostic(`from key to picture: ${spread(delays)}`);
  else t.diagnostic(`only ${changes.length} of ${moves.length} changes were seen: is the machine busy?`);
});

test("a design that cannot keep up", async (t) => {
  const page = await openProbe(t, "--param", "BALLAST=50");
  await page.locator('body[data-state="slow"]').waitFor();
  t.diagnostic(
    `the page says: ${await page.textContent("#speed")}, ${await page.textContent("#speed-note")}`,
  );
  const delays = await page.evaluate(async () => {
    const button = document.getElementById("bounce");
    const times = [];
    while (times.length < 20) {
      await new Promise((resolve) => setTimeout(resolve, 20 + times.length));
      const start = performance.now();
      button.click();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(button, { attributeFilter: ["aria-pressed"] });
      });
      times.push(performance.now() - start);
    }
    return times;
  });
  t.diagnostic(`from a click to the server's answer: ${spread(delays)}`);
});
