// The grid editor's window: tools, presets and the cells.

import { html, setAttribute, setText, svg } from "../dom.js";
import { meant } from "../keymap.js";
import { button, isForAField } from "./controls.js";
import { Field } from "./field.js";
import { TextDrawer } from "./text.js";

/** @import { Act, Action, Pattern, View } from "./view.js" */

/** A smaller pattern is not enlarged further. */
const SMALLEST_THUMBNAIL = 7;

/** @param {Pattern} pattern */
function thumbnail({ width, height, cells }) {
  const [across, down] = [width, height].map((side) => Math.max(side, SMALLEST_THUMBNAIL));
  const viewBox = `${(width - across) / 2} ${(height - down) / 2} ${across} ${down}`;
  const d = cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join("");
  return svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d }));
}

/** @param {View} view */
function hint({ rows, refusal, sending, held, preset, choices }) {
  if (refusal) return refusal;
  if (!rows) return "Reading the board's cells…";
  if (sending) return "Sending the cells to the board…";
  if (!held) return "Click to flip a cell, and drag to draw or erase.";
  const about = preset === null ? `${held.cells.length} cells` : choices.presets[preset][1];
  return `${about}. Click to place its bottom left corner.`;
}

export class Editor {
  node;
  #act;
  #field;
  #text;
  #tools;
  #shelf = html("div", { class: "shelf", role: "group", "aria-label": "Presets" });
  #hint = html("p", { class: "hint", role: "status" });

  /**
   * @param {Act} act
   * @param {import("../hands.js").Hands} hands
   */
  constructor(act, hands) {
    this.#act = act;
    this.#field = new Field(act);
    this.#text = new TextDrawer(act);
    /** @type {(label: string, action: Action, key?: string, title?: string) => HTMLButtonElement} */
    const tool = (label, action, key, title) => {
      const run = () => this.node.hidden || act(action);
      if (key) hands.shortcut(key === "Esc" ? "Escape" : `Key${key}`, run);
      return button(label, run, key, title);
    };
    this.#tools = {
      pencil: tool("Pencil", { do: "pick", preset: null }, "Esc"),
      turn: tool("Turn", { do: "turn" }, "R"),
      mirror: tool("Mirror", { do: "mirror" }, "M"),
      load: tool("Load", { do: "load" }, "L", "Start again with only this pattern, in the middle"),
      undo: tool("Undo", { do: "undo" }, "Z", "Also goes back to before the last run"),
      clear: tool("Clear", { do: "clear" }, "C"),
      soup: tool("Soup", { do: "soup" }, "S", "Fill the grid at random"),
      step: tool("Step", { do: "step", count: 1 }, "N", "One generation. Hold N for slow motion"),
      leap: tool("+100", { do: "step", count: 100 }, undefined, "A hundred generations"),
    };
    this.node = html(
      "section",
      { id: "life-editor", class: "panel", "aria-label": "Grid editor", hidden: "" },
      html("div", { class: "row" }, ...Object.values(this.#tools), this.#text.opener),
      this.#shelf,
      this.#field.node,
      this.#text.node,
      html("div", { class: "foot" }, this.#hint, this.#field.place),
    );
    addEventListener("keydown", (event) => {
      if (isForAField(event)) return;
      if (meant(event) === "KeyZ" && (event.ctrlKey || event.metaKey)) this.#tools.undo.click();
      // Shortcuts do not repeat, but this one is slow motion while it is held.
      if (meant(event) === "KeyN" && event.repeat) this.#tools.step.click();
    });
  }

  /** @param {View} view */
  show(view) {
    this.node.hidden = !view.editing;
    if (!view.editing) return;
    if (!this.#shelf.hasChildNodes()) {
      this.#shelf.append(
        ...view.choices.presets.map(([name, about, pattern], preset) => {
          const choice = button(name, () => this.#act({ do: "pick", preset }), undefined, about);
          choice.ondblclick = () => this.#act({ do: "load" });
          choice.prepend(thumbnail(pattern));
          return choice;
        }),
      );
    }
    [...this.#shelf.children].forEach((choice, preset) =>
      setAttribute(choice, "aria-pressed", preset === view.preset),
    );
    setAttribute(this.#tools.pencil, "aria-pressed", !view.held);
    for (const tool of [this.#tools.turn, this.#tools.mirror, this.#tools.load]) tool.disabled = !view.held;
    this.#tools.undo.disabled = !view.can_undo;
    setText(this.#hint, hint(view));
    this.#hint.classList.toggle("refusal", Boolean(view.refusal));
    this.#field.show(view);
    this.#text.show(view);
  }
}
