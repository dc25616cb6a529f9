// Starts benchtop and a browser for a test, and ends both after it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./page.js";

/** What a 1366x768 screen leaves inside a browser's window. */
const LAPTOP = { width: 1366, height: 640 };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme: "dark" };

/** A design whose picture says which frame it is. */
export const PROBE = fileURLToPath(new URL("probe", import.meta.url));

const binary = process.env.BENCHTOP;
assert(binary, "set BENCHTOP to the path of the benchtop binary");

const executablePath = process.env.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find(fs.existsSync);
assert(executablePath, "there is no chromium on PATH");

export const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} args
 * @param {string} port
 */
export async function serve(t, args, port = "0") {
  const child = spawn(binary, [...args, "--no-open", "--port", port], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const stop = () => (child.kill(), ended);
  t.after(stop);
  for await (const line of createInterface(child.stdout))
    return { address: line.match(/http:\S+/)[0], stop, pid: child.pid };
  assert.fail("benchtop printed no address");
}

/**
 * Opens a tab. The test fails if the page throws, or asks for anything from elsewhere.
 * @param {import("node:test").TestContext} t
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {() => void} [prepare] runs in the page before its own scripts
 */
export async function visit(t, address, options = {}, prepare = undefined) {
  const page = await browser.newPage({ viewport: LAPTOP, ...options });
  if (prepare) await page.addInitScript(prepare);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  page.on(
    "console",
    (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} project
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function run(t, project, options) {
  return visit(t, (await serve(t, ["run", project])).address, options);
}

/**
 * A folder that lasts as long as the test.
 * @param {import("node:test").TestContext} t
 */
export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "benchtop-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * @param {string} file
 * @param {string | RegExp} from
 * @param {string} to
 */
export function replaceIn(file, from, to) {
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(from, to));
}

/**
 * A copy of the project in lamps/, to edit.
 * @param {import("node:test").TestContext} t
 * @param {string} name of its folder
 */
export function copyOfLamps(t, name = "lamps") {
  const folder = path.join(scratch(t), name);
  fs.cpSync(new URL("lamps", import.meta.url), folder, { recursive: true });
  return { folder, edit: (from, to) => replaceIn(path.join(folder, "lamps.v"), from, to) };
}
