// LEDs, as bright as their duty cycle.

import { at, circle, rect } from "../board/shapes.js";
import { svg } from "../dom.js";
import { shine } from "./light.js";

export const shows = "leds";
export const size = { width: 1.8, height: 2.6, gap: 4.2 };

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part) {
  const colour = part.colour ?? "#3f6";
  const halo = `halo-${colour.replace(/\W/g, "")}`;
  const stops = [0.95, 0.45, 0.16, 0.04, 0].map((opacity, step) =>
    svg("stop", { offset: step / 4, "stop-color": colour, "stop-opacity": opacity }),
  );
  const node = svg("g", { class: "leds" }, svg("radialGradient", { id: halo }, ...stops));
  const lights = part.elements.map((piece) => {
    const { width, height, label } = piece;
    const light = svg(
      "g",
      { class: "light", opacity: 0 },
      circle(0, 0, 5.5, { fill: `url(#${halo})` }),
      rect(0, 0, width, height * 0.7, { fill: colour, rx: 0.4 }),
      rect(0, 0, width * 0.6, height * 0.42, { fill: "#fffe", rx: 0.4 }),
    );
    const pads = rect(0, 0, width, height, { fill: "#8a949c", rx: 0.15 });
    const lens = rect(0, 0, width, height * 0.62, { fill: "#59645c" });
    // The LED itself is too small to click.
    const reach = rect(0, 0, width + 3, height + 2, { fill: "transparent" });
    node.append(at(piece, { "data-led": label }, reach, pads, lens, light));
    return light;
  });
  return {
    node,
    /** @param {{ brightness: number[] }} view */
    show: ({ brightness }) => lights.forEach((light, bit) => shine(light, brightness[bit])),
  };
}
