// Shows on the monitor where the beam is, and dims what is left of the frame before.

import { clamp } from "../clamp.js";
import { html, setAttribute, setText, svg } from "../dom.js";

export class Beam {
  /** @type {(Element | null | undefined)[]} */
  #glasses = [];
  #stale = svg("path", { class: "stale" });
  #row = svg("path", { class: "line" });
  #spot = svg("circle");
  #overlay = svg("svg", { class: "beam", "aria-hidden": "true" }, this.#stale, this.#row, this.#spot);
  #label = html("span", { class: "beam-place" });

  /** @param {(Element | null | undefined)[]} glasses of each part that is a screen */
  place(glasses) {
    this.#glasses = glasses;
  }

  /** @param {import("../protocol.js").Beam | null} beam */
  show(beam) {
    const glass = beam && this.#glasses[beam.part];
    if (!beam || !glass) {
      this.#overlay.remove();
      return this.#label.remove();
    }
    if (this.#overlay.parentNode !== glass) {
      glass.append(this.#overlay);
      glass.parentElement?.querySelector(".mode")?.after(this.#label);
    }
    const { y, width, height } = beam;
    const x = clamp(beam.x, 0, width);
    const isOnRow = y >= 0 && y < height;
    const isOnPixel = isOnRow && beam.x >= 0 && beam.x < width;
    setText(this.#label, `Beam at x ${beam.x}, y ${y}${isOnPixel ? "" : " (blanking)"}`);
    setAttribute(this.#overlay, "viewBox", `0 0 ${width} ${height}`);
    setAttribute(this.#overlay, "visibility", isOnRow ? "visible" : "hidden");
    setAttribute(this.#stale, "d", `M${x} ${y}H${width}V${height}H0V${y + 1}H${x}z`);
    setAttribute(this.#row, "d", `M0 ${y + 1.5}H${width}`);
    for (const [name, value] of Object.entries({ cx: x + 0.5, cy: y + 0.5, r: width / 90 }))
      setAttribute(this.#spot, name, value);
  }
}
