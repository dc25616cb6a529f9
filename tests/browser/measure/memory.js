// The memory of the server and of the page while a game is played. MINUTES and PROJECT choose how long and which.

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve, visit } from "../harness.js";
import { clock, state } from "../page.js";

const MINUTES = Number(process.env.MINUTES ?? 10);
const SAMPLES = 10;
const KEYS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowLeft", "Space"];

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

test("memory", async (t) => {
  const { address, pid } = await serve(t, ["run", process.env.PROJECT ?? "tetris"]);
  const page = await visit(t, address);
  await state(page, "running");
  const session = await page.context().newCDPSession(page);
  const start = Date.now();
  for (let sample = 1, key = 0; sample <= SAMPLES; sample++) {
    while (Date.now() - start < (sample * MINUTES * 60_000) / SAMPLES) {
      await page.keyboard.press(KEYS[key++ % KEYS.length], { delay: 150 });
      await sleep(350);
    }
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize } = await session.send("Runtime.getHeapUsage");
    const { nodes } = await session.send("Memory.getDOMCounters");
    const server = execFileSync("ps", ["-o", "rss=", "-p", String(pid)]) * 1024;
    console.log(
      `at ${await clock(page)} s: server ${megabytes(server)}, page ${megabytes(usedSize)} and ${nodes} nodes`,
    );
  }
});
