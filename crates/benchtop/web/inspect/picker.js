// Choosing a light to ask about: by a click on it, or in a small form that needs no pointer.

import { html } from "../dom.js";
import { isPicture, shownBy } from "../parts/kinds.js";
import { placeOfLeds } from "../parts/matrix.js";

/** @import { Part } from "../protocol.js" */
/** @import { Drawing } from "../parts/kinds.js" */

const SEGMENTS = [..."abcdefg", "point"];

/** @param {Element} element */
function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

export class Picker {
  #panel;
  /** @type {{ part: Part, drawing: Drawing | undefined }[]} */
  #parts = [];
  #part = html("select", { "aria-label": "Part" });
  #x = html("input", { type: "number", min: 0, max: 9999, value: 0, required: "" });
  #y = html("input", { type: "number", min: 0, max: 9999, value: 0, required: "" });
  #segment = html("select", { "aria-label": "Segment" }, ...SEGMENTS.map((name) => html("option", {}, name)));
  #across = html("span");
  #down = html("label", {}, "y", this.#y);
  #submit = html("button", { class: "plain" }, "Why?");
  node = html(
    "form",
    { class: "chooser", "aria-label": "Choose a light" },
    this.#part,
    html("label", {}, this.#across, this.#x),
    this.#down,
    this.#segment,
    this.#submit,
  );
  #mark = html("div", { class: "picked", hidden: "" });
  /** The light that is marked. @type {number[] | undefined} */
  #light;

  /** @param {import("./panel.js").Inspector} panel */
  constructor(panel) {
    this.#panel = panel;
    document.body.append(this.#mark);
    this.#part.onchange = () => this.#fit();
    this.node.onsubmit = (event) => {
      event.preventDefault();
      const y = this.#segment.hidden ? this.#y.valueAsNumber : this.#segment.selectedIndex;
      this.#ask(Number(this.#part.value), this.#x.valueAsNumber, y);
    };
    for (const type of ["resize", "scroll"]) addEventListener(type, () => this.moveMark(), true);
  }

  /**
   * @param {Part[]} parts
   * @param {(Drawing | undefined)[]} drawings
   */
  place(parts, drawings) {
    this.#parts = parts.map((part, at) => ({ part, drawing: drawings[at] }));
    const options = this.#parts.flatMap(({ part, drawing }, at) => {
      const target = isPicture(part) ? drawing?.node.querySelector("canvas") : drawing?.node;
      if (!target || !shownBy(part) || shownBy(part) === "tone") return [];
      target.classList.add("askable");
      target.addEventListener("click", (event) => this.#click(at, /** @type {MouseEvent} */ (event)));
      const name = part.kind === "monitor" ? "Monitor" : part.name;
      return part.elements.some((piece) => piece.used) || isPicture(part) ? [{ at, name, part }] : [];
    });
    options.sort((a, b) => Number(isPicture(b.part)) - Number(isPicture(a.part)));
    this.#part.replaceChildren(...options.map(({ at, name }) => html("option", { value: at }, name)));
    this.node.hidden = options.length === 0;
    this.#fit();
    this.unmark();
  }

  unmark() {
    this.#light = undefined;
    this.moveMark();
  }

  moveMark() {
    const place = this.#light && this.#placeOf(this.#light);
    this.#mark.hidden = !place;
    if (place) this.#mark.style.translate = `${place[0]}px ${place[1]}px`;
  }

  #fit() {
    const shown = this.#shownBy(Number(this.#part.value));
    this.#segment.hidden = shown !== "digits";
    this.#down.hidden = shown === "leds" || shown === "digits";
    this.#across.textContent = shown === "leds" ? "number" : shown === "digits" ? "digit" : "x";
  }

  /** @param {number} part */
  #shownBy(part) {
    return part in this.#parts ? shownBy(this.#parts[part].part) : undefined;
  }

  /**
   * @param {number} part
   * @param {MouseEvent} event
   */
  #click(part, event) {
    if (event.defaultPrevented || event.detail > 1 || document.fullscreenElement) return;
    const grid = this.#grid(part);
    if (grid) {
      // A click's place is rounded down.
      const [x, y] = [event.clientX - grid.left, event.clientY - grid.top].map(
        (at) => (at + 0.5) / grid.pitch,
      );
      if (x >= 0 && y >= 0 && x < grid.width && y < grid.height)
        this.#ask(part, Math.floor(x), Math.floor(y), true);
      return;
    }
    const distances = this.#lights(part)
      .map(centre)
      .map(([x, y]) => Math.hypot(x - event.clientX, y - event.clientY));
    const nearest = distances.indexOf(Math.min(...distances));
    const each = this.#shownBy(part) === "leds" ? 1 : SEGMENTS.length;
    if (nearest >= 0) this.#ask(part, Math.floor(nearest / each), nearest % each, true);
  }

  /**
   * @param {number} part
   * @param {number} x
   * @param {number} y
   */
  #ask(part, x, y, isClick = false) {
    this.#part.value = String(part);
    [this.#x.valueAsNumber, this.#y.valueAsNumber, this.#segment.selectedIndex] = [x, y, y % SEGMENTS.length];
    this.#fit();
    this.#panel.explain({ about: "light", part, x, y, in_the_making: this.#panel.showsBeam }, isClick);
    this.#light = [part, x, y];
    this.moveMark();
  }

  /** @param {number} part */
  #lights(part) {
    return [...(this.#parts[part].drawing?.node.querySelectorAll(".light") ?? [])];
  }

  /**
   * Where the pixels of a screen or of a matrix lie in the window.
   * @param {number} part
   */
  #grid(part) {
    const canvas = this.#parts[part].drawing?.node.querySelector("canvas");
    if (!canvas) return undefined;
    const box = canvas.getBoundingClientRect();
    if (this.#shownBy(part) === "matrix") return { ...placeOfLeds(box), width: 8, height: 8 };
    const [width, height] = [Number(canvas.dataset.width), Number(canvas.dataset.height)];
    const [pitch, [x, y]] = [Math.min(box.width / width, box.height / height), centre(canvas)];
    return { left: x - (pitch * width) / 2, top: y - (pitch * height) / 2, pitch, width, height };
  }

  /** @param {number[]} light */
  #placeOf([part, x, y]) {
    const grid = this.#grid(part);
    if (grid) {
      const isInside = x < grid.width && y < grid.height;
      return isInside && [grid.left + (x + 0.5) * grid.pitch, grid.top + (y + 0.5) * grid.pitch];
    }
    const light = this.#lights(part)[this.#shownBy(part) === "leds" ? x : x * SEGMENTS.length + y];
    return light && centre(light);
  }
}
