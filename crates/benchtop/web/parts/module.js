// What the modules on a cable of their own have in common.

import { at, circle, corners, print, rect, row, shadow } from "../board/shapes.js";

/**
 * A module's own circuit board, with its connector at the top, and whatever stands on it around its centre.
 * @param {import("../protocol.js").Part} part
 * @param {string} title
 * @param {import("../dom.js").Child[]} children
 */
export function drawModule(part, title, ...children) {
  const { width, height, ...centre } = part.box ?? { x: 0, y: 0, width: 0, height: 0 };
  return at(
    centre,
    { role: "group", "aria-label": part.name },
    shadow(width, height),
    rect(0, 0, width, height, { fill: "#1c4f9c", rx: 2 }),
    rect(0, 0, width, height, { fill: "url(#sheen)", rx: 2 }),
    ...corners(width / 2 - 2.6, height / 2 - 2.6).map(([x, y]) => circle(x, y, 1.3, { fill: "url(#gold)" })),
    ...row(6, 2.54).map((x) => rect(x, 3 - height / 2, 0.7, 3, { fill: "#c3cad0" })),
    rect(0, -height / 2, 16, 5, { fill: "url(#plastic)", rx: 0.7 }),
    print(0, height / 2 - 2.8, 2.6, title),
    ...children,
  );
}
