// The time from saving a source file to the new design's first picture in the page.
//
// PROJECTS may name a list, as `cargo xtask bench --list` takes it. Each project is copied first.

import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { scratch, serve, visit } from "../harness.js";
import { state } from "../page.js";
import { quantile, spread } from "./figures.js";

const SAVES = 3;
/** A design that has no picture by then counts as taking this long. */
const PATIENCE_MS = 2000;

function projects() {
  const list = process.env.PROJECTS;
  if (!list) {
    const systems = ["tetris", "automata", "tic-tac-jello", "space-impact"];
    const folder = (name) => fileURLToPath(new URL(`../../../systems/${name}`, import.meta.url));
    return systems.map((name) => ({ name, folder: folder(name), flags: ["--allow", folder("lib")] }));
  }
  const lines = fs.readFileSync(list, "utf8").split(/\r?\n/);
  return lines
    .filter((line) => line.includes("\t") && !line.startsWith("#"))
    .map((line) => line.split("\t"))
    .map(([name, folder, flags = ""]) => ({
      name,
      folder: path.resolve(path.dirname(list), folder),
      flags: flags.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^["']|["']$/g, "")) ?? [],
    }));
}

/** Runs in the page. Calls `onNewPicture` at the refresh that first shows a newly loaded design. */
function listen() {
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      let awaited = null;
      this.addEventListener("message", ({ data }) => {
        const message = typeof data === "string" ? JSON.parse(data) : { type: "patch" };
        if (message.type === "design") {
          const hasMonitor = message.layout.parts.some(({ kind, used }) => kind === "monitor" && used);
          awaited = hasMonitor ? "patch" : "update";
        } else if (message.type === awaited) {
          awaited = null;
          requestAnimationFrame(() => window.onNewPicture?.(Date.now()));
        }
      });
    }
  };
}

async function measure(t, { folder, flags }) {
  const copy = scratch(t);
  const root = fs.statSync(folder).isDirectory() ? folder : path.dirname(folder);
  fs.cpSync(root, copy, { recursive: true, filter: (from) => path.basename(from) !== ".git" });
  const source = fs.readdirSync(copy, { recursive: true }).find((name) => /\.(s?v|vhdl?)$/i.test(name));
  const args = ["run", folder, ...flags].map((word) => word.replace(root, copy));
  const page = await visit(t, (await serve(t, args)).address, {}, listen);
  await state(page, "running");
  const times = [];
  while (times.length < SAVES) {
    await sleep(200);
    await page.evaluate(
      () => void (window.shown = new Promise((resolve) => (window.onNewPicture = resolve))),
    );
    const saved = Date.now();
    fs.appendFileSync(path.join(copy, source), "\n");
    const shown = page.evaluate(() => window.shown).catch(() => Infinity);
    const late = sleep(PATIENCE_MS, saved + PATIENCE_MS, { ref: false });
    times.push((await Promise.race([shown, late])) - saved);
    if (times.at(-1) >= PATIENCE_MS) return PATIENCE_MS;
  }
  return quantile(times, 0.5);
}

test("saving", async (t) => {
  const medians = [];
  for (const project of projects()) {
    await t.test(project.name, async (each) => {
      medians.push(await measure(each, project));
      each.diagnostic(`${medians.at(-1)} ms`);
    });
  }
  t.diagnostic(`from saving to the new picture, by project: ${spread(medians)}`);
});
