// A grid to draw in, which the server then enters by working the board's switches and buttons.

import { html, setAttribute, setText } from "../dom.js";
import { ARROWS } from "../keymap.js";
import { layOut } from "./cells.js";

/** @type {(cell: Element) => boolean} */
const isOn = (cell) => cell.ariaPressed === "true";

/**
 * A press flips a cell, and a drag gives the cells that it crosses the same state. The arrow keys move the focus.
 * @param {number} columns
 * @param {number} rows
 */
function drawSheet(columns, rows) {
  const cells = Array.from({ length: columns * rows }, (_, index) => {
    const label = `Row ${Math.floor(index / columns) + 1}, column ${(index % columns) + 1}`;
    const cell = html("button", { "aria-label": label, "aria-pressed": "false", tabindex: index ? -1 : 0 });
    // A key or a screen reader clicks with no pointer.
    cell.onclick = (event) => event.detail === 0 && setAttribute(cell, "aria-pressed", !isOn(cell));
    return cell;
  });
  const sheet = layOut(columns, { role: "group" }, cells);
  /** @type {(event: PointerEvent) => HTMLElement | undefined} */
  const under = ({ clientX, clientY }) => {
    const element = document.elementFromPoint(clientX, clientY);
    return cells.find((cell) => cell === element);
  };
  sheet.onpointerdown = (event) => {
    const first = under(event);
    if (!first || event.button !== 0) return;
    const ink = !isOn(first);
    sheet.setPointerCapture(event.pointerId);
    setAttribute(first, "aria-pressed", ink);
    sheet.onpointermove = (move) => setAttribute(under(move) ?? first, "aria-pressed", ink);
  };
  sheet.onlostpointercapture = () => (sheet.onpointermove = null);
  sheet.onkeydown = (event) => {
    if (!(event.code in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const [across, down] = ARROWS[event.code];
    const from = cells.findIndex((cell) => cell === event.target);
    const [x, y] = [(from + across + columns) % columns, (Math.floor(from / columns) + down + rows) % rows];
    cells[from].tabIndex = -1;
    cells[y * columns + x].tabIndex = 0;
    cells[y * columns + x].focus();
  };
  return { sheet, cells };
}

/**
 * @param {{ columns: number, rows: number, button: string, presets: { name: string, cells: string }[] }} widget
 * @param {import("./widgets.js").Place} place
 * @returns {import("./widgets.js").Body}
 */
export function drawDrawing({ columns, rows, button, presets }, { index, link }) {
  const { sheet, cells } = drawSheet(columns, rows);
  /** @param {string} bits */
  const fill = (bits) => cells.forEach((cell, at) => setAttribute(cell, "aria-pressed", bits[at] === "1"));
  fill(presets[0]?.cells ?? "");
  const choices = [...presets, { name: "Clear", cells: "" }].map((preset) =>
    html("button", { class: "tag", onclick: () => fill(preset.cells) }, preset.name),
  );

  let isEntering = false;
  const enter = html("button", { class: "action" }, button);
  enter.onclick = () => {
    const bits = cells.map((cell) => Number(isOn(cell))).join("");
    link.send({ type: "enter", widget: index, cells: isEntering ? null : bits });
  };
  return {
    nodes: [sheet, html("div", { class: "presets" }, ...choices), enter],
    show(_, entering) {
      isEntering = entering !== null;
      setText(enter, isEntering ? "Stop entering" : button);
      enter.style.setProperty("--done", `${entering ? (100 * entering.done) / entering.of : 100}%`);
    },
  };
}
