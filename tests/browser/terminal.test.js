// The serial terminal, on an FPGA design.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { run } from "./harness.js";
import { button } from "./page.js";

test("a terminal finds an FPGA design's rate, and shows what it sends as text", async (t) => {
  const page = await run(t, fileURLToPath(new URL("../cases/p-uart-echo", import.meta.url)));
  const screen = page.getByRole("textbox", { name: "Received text" });
  // One key at a time: in a burst this design cuts its own echo short, which looks like a higher rate.
  const offer = button(page, "Use 9600");
  for (let keys = 0; keys < 200 && !(await offer.isVisible()); keys++) {
    await screen.press("U", { delay: 100 });
  }
  await offer.click();
  await page.locator(".trouble").waitFor({ state: "hidden" });
  await page.getByLabel("Text to send").fill("\t\t<b>x</b>");
  await button(page, "Send").click();
  await screen.getByText("<B>X</B>").waitFor();
  assert.equal(await screen.locator("*").count(), 0);
});
