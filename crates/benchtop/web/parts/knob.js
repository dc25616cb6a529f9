// A potentiometer. Drag it round, or use the arrow keys while it has the focus.

import { at, circle, rect, row, shadow } from "../board/shapes.js";
import { clamp } from "../clamp.js";
import { setAttribute, setText, svg } from "../dom.js";
import { drag } from "../drag.js";

export const size = { width: 15, height: 17, gap: 0 };

const MOST = 1023;
/** Degrees from straight up to either stop. */
const SWING = 135;
/** @type {Record<string, number>} */
const STEPS = {
  ArrowUp: 16,
  ArrowRight: 16,
  ArrowDown: -16,
  ArrowLeft: -16,
  PageUp: 128,
  PageDown: -128,
  End: MOST,
  Home: -MOST,
};

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands) {
  const [piece] = part.elements;
  const ticks = row(11, SWING / 5).map((angle) =>
    rect(0, -6.3, 0.3, 1, { fill: "#fffc", transform: `rotate(${angle})` }),
  );
  const ribs = row(18, 20).map((angle) =>
    rect(0, -4.7, 0.6, 0.9, { fill: "#0008", transform: `rotate(${angle})` }),
  );
  const pointer = svg("g", {}, ...ribs, rect(0, -2.6, 0.8, 3.4, { fill: "#ffd34d", rx: 0.4 }));
  const reading = svg("text", { y: 8.5, "font-size": 2.6, class: "silk" });
  const dial = at(
    { x: piece.x, y: piece.y - 1 },
    { class: "contact", role: "slider", tabindex: 0, "aria-label": part.name, "aria-valuemax": MOST },
    at({ x: 0, y: 1 }, {}, shadow(size.width, size.height)),
    rect(0, 1, size.width, size.height, { fill: "#1f5fbf", rx: 1 }),
    rect(0, 1, size.width, size.height, { fill: "url(#sheen)", rx: 1 }),
    ...ticks,
    circle(0.3, 0.6, 5.3, { fill: "#0007" }),
    circle(0, 0, 5.2, { fill: "url(#dome)" }),
    pointer,
    reading,
    rect(0, 1, size.width + 1, size.height + 1, { class: "reach", rx: 1.4 }),
  );

  /** Runs ahead of the view, so that quick steps add up. */
  let position = 0;
  let shown = -1;
  /** @param {number} wanted */
  const turn = (wanted) => {
    position = Math.round(clamp(wanted, 0, MOST));
    hands.set(part.name, position);
  };
  drag(dial, (x, y) => turn((((Math.atan2(x, -y) * 180) / Math.PI + SWING) * MOST) / (2 * SWING)));
  dial.addEventListener("keydown", (event) => {
    if (!(event.code in STEPS)) return;
    event.preventDefault();
    event.stopPropagation();
    turn(position + STEPS[event.code]);
  });

  return {
    node: dial,
    /** @param {{ position: number }} view */
    show(view) {
      if (view.position === shown) return;
      shown = position = view.position;
      setAttribute(pointer, "transform", `rotate(${(2 * SWING * shown) / MOST - SWING})`);
      setAttribute(dial, "aria-valuenow", shown);
      setText(reading, String(shown));
    },
  };
}
