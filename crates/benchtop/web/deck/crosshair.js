// Lets a person point at one pixel of a screen, with the pointer or the arrow keys.

import { clamp } from "../clamp.js";
import { setAttribute, svg } from "../dom.js";
import { placeIn } from "../drag.js";
import { ARROWS } from "../keymap.js";

/** Pixels a key, with Shift. */
const LEAP = 16;

export class Crosshair {
  #cross = svg("path");
  node = svg(
    "svg",
    { class: "crosshair", tabindex: 0, role: "application", "aria-label": "Pixel to expect" },
    this.#cross,
  );
  #size = [1, 1];
  #at = [0, 0];
  #listener;

  /**
   * @param {object} listener
   * @param {(x: number, y: number) => void} listener.pointed
   * @param {(x: number, y: number) => void} listener.picked
   * @param {() => void} listener.left
   */
  constructor(listener) {
    this.#listener = listener;
    this.node.onpointermove = (event) => this.#point(placeIn(this.node, event));
    this.node.onclick = (event) => {
      event.stopPropagation();
      this.#point(placeIn(this.node, event));
      listener.picked(this.#at[0], this.#at[1]);
    };
    this.node.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) this.#point(this.#at.map((at, axis) => at + arrow[axis] * (event.shiftKey ? LEAP : 1)));
      else if (event.key === "Enter" || event.key === " ") listener.picked(this.#at[0], this.#at[1]);
      else if (event.key === "Escape") listener.left();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    if (width === this.#size[0] && height === this.#size[1]) return;
    [this.#size, this.#at] = [
      [width, height],
      [width >> 1, height >> 1],
    ];
    setAttribute(this.node, "viewBox", `0 0 ${width} ${height}`);
    this.#draw();
  }

  /** @param {number[]} place */
  #point(place) {
    this.#at = place.map((at, axis) => clamp(Math.floor(at), 0, this.#size[axis] - 1));
    this.#draw();
    this.#listener.pointed(this.#at[0], this.#at[1]);
  }

  #draw() {
    const [x, y] = this.#at.map((at) => at + 0.5);
    const [width, height] = this.#size;
    setAttribute(
      this.#cross,
      "d",
      `M0 ${y}H${x - 2}M${x + 2} ${y}H${width}M${x} 0V${y - 2}M${x} ${y + 2}V${height}`,
    );
  }
}
