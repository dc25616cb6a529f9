// A 4x4 keypad.

import { print, rect, row } from "../board/shapes.js";
import { svg } from "../dom.js";
import { drawContact } from "./contact.js";
import { drawModule } from "./module.js";

export const module = { width: 50, height: 56 };

const FACE = "123A456B789C0FED";
const PITCH = 10.6;
const SIDE = 9;

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands) {
  const places = row(4, PITCH).flatMap((y) => row(4, PITCH).map((x) => ({ x, y })));
  const keys = [...FACE].map((digit, index) => {
    const piece = { ...part.elements[parseInt(digit, 16)], ...places[index], width: SIDE, height: SIDE };
    return drawContact(piece, hands, true, () => [
      rect(0.2, 0.6, SIDE, SIDE, { fill: "#0008", rx: 1.4 }),
      svg(
        "g",
        { class: "plunger" },
        rect(0, 0, SIDE, SIDE, { fill: digit > "9" ? "#c9d2dc" : "#f4f5f2", rx: 1.4 }),
        rect(0, 0, SIDE, SIDE, { class: "cap", rx: 1.4 }),
        print(0, 0, 5, digit, { class: "stamped" }),
      ),
    ]);
  });
  const tray = rect(0, 0, 4 * PITCH + 1.6, 4 * PITCH + 1.6, { fill: "url(#plastic)", rx: 2 });
  return { node: drawModule(part, "4×4 keypad", tray, ...keys) };
}
