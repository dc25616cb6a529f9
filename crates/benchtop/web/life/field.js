// The editor's cells, white on blue, with a preview of what a click would place.

import { clamp } from "../clamp.js";
import { html, setText } from "../dom.js";
import { ARROWS } from "../keymap.js";

/** @import { Act, View } from "./view.js" */

const COLOURS = {
  dead: "#1447c4",
  line: "#0f379b",
  tenth: "#0a2872",
  alive: "#fff",
  fits: "#ffd34d",
  misfit: "#ff6b6b",
};

export class Field {
  #canvas = html("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Cells. The arrow keys move, with Shift they draw, and Enter clicks",
  });
  node = html("div", { class: "field" }, this.#canvas);
  /** Says which cell the cursor is on. */
  place = html("output");
  /** @type {View | undefined} */
  #view;
  /** @type {{ x: number, y: number } | null} */
  #cursor = null;

  /** @param {Act} act */
  constructor(act) {
    const canvas = this.#canvas;
    new ResizeObserver(() => this.#paint()).observe(this.node);
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      act({ do: "click", ...this.#point(event) });
    };
    canvas.onpointermove = (event) => {
      const [before, now] = [this.#cursor, this.#point(event)];
      const moved = before?.x !== now.x || before?.y !== now.y;
      if (moved && !this.#view?.held && canvas.hasPointerCapture(event.pointerId))
        act({ do: "drag", ...now });
    };
    canvas.onpointerleave = canvas.onblur = () => this.#moveTo(null);
    // The focus stays off it, so that Space still runs the game after a click.
    canvas.onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    canvas.onfocus = () => this.#goTo(this.#size.width >> 1, this.#size.height >> 1);
    canvas.onkeydown = (event) => {
      const { x, y } = this.#cursor ?? { x: 0, y: 0 };
      if (event.code in ARROWS) {
        const cell = this.#goTo(x + ARROWS[event.code][0], y + ARROWS[event.code][1]);
        if (event.shiftKey) act({ do: "drag", ...cell });
      } else if (event.code === "Enter" || event.code === "Space") act({ do: "click", x, y });
      else return;
      event.preventDefault();
    };
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#canvas.setAttribute("aria-busy", String(!view.rows));
    this.#paint();
  }

  get #size() {
    return this.#view?.counts ?? { width: 4, height: 3 };
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const side = width / this.#size.width;
    return this.#goTo(Math.floor((clientX - left) / side), Math.floor((clientY - top) / side));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #goTo(x, y) {
    const { width, height } = this.#size;
    const cell = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    if (cell.x !== this.#cursor?.x || cell.y !== this.#cursor?.y) this.#moveTo(cell);
    return cell;
  }

  /** @param {{ x: number, y: number } | null} cell */
  #moveTo(cell) {
    this.#cursor = cell;
    setText(this.place, cell ? `${cell.x}, ${cell.y}` : "");
    this.#paint();
  }

  #paint() {
    const [canvas, context, { width, height }] = [this.#canvas, this.#canvas.getContext("2d"), this.#size];
    // A whole number of the screen's pixels, so that all cells are alike.
    const side = Math.floor(
      Math.min(this.node.clientWidth / width, this.node.clientHeight / height) * devicePixelRatio,
    );
    if (!context || !this.#view || side < 1) return;
    Object.assign(canvas, { width: width * side, height: height * side });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const gap = side > 3 ? 1 : 0;
    /** @type {(x: number, y: number) => void} */
    const fill = (x, y) => context.fillRect(x * side + gap, y * side + gap, side - gap, side - gap);

    context.fillStyle = COLOURS.dead;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (let line = 0; line < width; line++) {
      context.fillStyle = line % 10 ? COLOURS.line : COLOURS.tenth;
      context.fillRect(line * side, 0, gap, canvas.height);
      context.fillRect(0, line * side, canvas.width, gap);
    }
    context.fillStyle = COLOURS.alive;
    this.#view.rows?.forEach((row, y) => [...row].forEach((cell, x) => cell === "O" && fill(x, y)));

    if (!this.#cursor) return;
    const shape = this.#view.held ?? { width: 1, height: 1, cells: [] };
    const [left, top] = [this.#cursor.x, this.#cursor.y + 1 - shape.height];
    context.fillStyle = context.strokeStyle =
      top >= 0 && left + shape.width <= width ? COLOURS.fits : COLOURS.misfit;
    context.strokeRect(left * side + 0.5, top * side + 0.5, shape.width * side, shape.height * side);
    context.globalAlpha = 0.85;
    for (const [x, y] of shape.cells) fill(left + x, top + y);
  }
}
