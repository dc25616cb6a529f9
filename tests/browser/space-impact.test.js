// Plays Space Impact with real key presses, which reach the design through the PS/2 keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./harness.js";
import { colours, digits, led, pixel, until } from "./page.js";

/** Runs in the page: listens in on what goes to the computer's loudspeaker. */
function eavesdrop() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      const analyser = connect.call(this, new AnalyserNode(this.context));
      const samples = new Float32Array(analyser.fftSize);
      window.loudness = () => (analyser.getFloatTimeDomainData(samples), Math.max(...samples));
    }
    return connect.call(this, to);
  };
}

test("flying, a kill, the pause and the sound", async (t) => {
  const page = await run(t, "space-impact");
  await page.evaluate(eavesdrop);
  await led(page, 2, 1);

  // P belongs to the game here, and not to the page. The pixel is in the first letter of PAUSED.
  await page.keyboard.press("Escape");
  await page.keyboard.press("p");
  await pixel(page, 226, 138, "73,255,255");
  await pixel(page, 140, 130, "0,0,0");
  assert.equal(await page.getAttribute("#pause", "aria-pressed"), "false");

  await page.keyboard.press("Escape");
  await page.keyboard.down("Space");
  await page.getByRole("button", { name: "keyboard.space", pressed: true }).waitFor();
  await digits(page, "0005");
  await page.keyboard.up("Space");

  // The glint on the cockpit leaves its place.
  await page.keyboard.down("w");
  await until(
    () => colours(page, [[78, 236]]),
    ([colour]) => colour !== "255,255,255",
  );
  await page.waitForFunction(() => window.loudness?.() > 0.02);
  await page.getByRole("button", { name: "Mute speaker" }).click();
  await page.waitForFunction(() => window.loudness() < 0.0001);
});
