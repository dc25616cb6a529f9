// The README's animation: the systems played live, and a pixel explained. Its frames go to the folder that FRAMES names.

import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "../harness.js";
import { answered, clickPixel } from "../inspector.js";
import { clockPasses, onBoard, state } from "../page.js";
import { playPiece } from "../tetris.js";

/** At this size the monitor has one pixel for each of the design's, which keeps the file small. */
const WINDOW = { viewport: { width: 1200, height: 617 } };
const FRAME_MS = 80;
let frames = 0;

/** Keeps what the page shows while `play` runs, each frame for as long as it was shown. */
async function film(page, play) {
  const session = await page.context().newCDPSession(page);
  const shots = [];
  session.on("Page.screencastFrame", async ({ data, metadata, sessionId }) => {
    shots.push({ data, at: metadata.timestamp * 1000 });
    await sleep(FRAME_MS);
    await session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  await session.send("Page.startScreencast", { format: "png" });
  await play();
  const end = Date.now();
  await session.detach();
  const kept = [];
  for (const shot of shots) if (!(shot.at - kept.at(-1)?.at < FRAME_MS * 0.7)) kept.push(shot);
  for (const [index, { data, at }] of kept.entries()) {
    const milliseconds = Math.max(Math.round((kept[index + 1]?.at ?? end) - at), 20);
    const name = `${String(frames++).padStart(4, "0")}-${milliseconds}.png`;
    fs.writeFileSync(path.join(process.env.FRAMES, name), data, "base64");
  }
}

async function open(t, project) {
  const page = await run(t, project, WINDOW);
  await state(page, "running");
  await page.getByText("× real time").first().waitFor();
  return page;
}

test("Tetris", async (t) => {
  const page = await open(t, "tetris");
  for (let piece = 0; piece < 9; piece++) await playPiece(page);
  await film(page, async () => {
    for (let piece = 0; piece < 4; piece++) await playPiece(page);
    await clickPixel(page, 80, 95);
    await answered(page);
    await sleep(2500);
  });
});

test("Space Impact", async (t) => {
  const page = await open(t, "space-impact");
  await page.keyboard.press("Escape");
  await page.keyboard.down("Space");
  await clockPasses(page, 7);
  await film(page, async () => {
    for (const key of "wsswdsw") await page.keyboard.press(key, { delay: 450 });
  });
});

test("Tic-Tac-Jello", async (t) => {
  const page = await open(t, "tic-tac-jello");
  await film(page, async () => {
    for (const box of [3, 1, 5, 9, 7]) {
      await onBoard(page, `box${box}`).click({ delay: 100 });
      await sleep(250);
    }
    await sleep(500);
  });
});

test("Life", async (t) => {
  const page = await open(t, "life");
  await page.keyboard.press("x");
  await film(page, () => sleep(1800));
});
