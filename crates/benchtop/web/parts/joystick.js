// A joystick module: a stick that springs back, its buttons and its lights. An accelerometer is a ball in a dish.

import { at, circle, print, rect, row } from "../board/shapes.js";
import { clamp } from "../clamp.js";
import { setAttribute, setText, svg } from "../dom.js";
import { drag } from "../drag.js";
import { body as pushButton } from "./button.js";
import { drawContact } from "./contact.js";
import { drawModule } from "./module.js";

export const module = { width: 52, height: 46 };

/** @type {Record<string, string>} */
const TITLES = {
  jstk: "Pmod JSTK",
  jstk2: "Pmod JSTK2",
  thumbstick: "Thumbstick",
  adxl345: "Tilt of the board",
  adxl362: "Tilt of the board",
};
/** The elements before the buttons: the two axes, `turns`, and the four directions. */
const STICK_ELEMENTS = 7;
const [CENTRE, MOST] = [512, 1023];
/** How far the cap moves from the centre, in millimetres. */
const THROW = 5;
const STICK = { x: -7.5, y: -2 };

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands) {
  const cap = svg(
    "g",
    {},
    circle(0.5, 1.1, 8.6, { fill: "#0008" }),
    circle(0, 0, 8.4, { fill: "url(#dome)", stroke: "#ffffff30", "stroke-width": 0.3 }),
    circle(0, 0, 5.8, { fill: "#0004", stroke: "#ffffff20", "stroke-width": 0.4 }),
  );
  const isLevel = part.kind.startsWith("adxl");
  if (isLevel)
    cap.replaceChildren(circle(0.4, 0.8, 4.4, { fill: "#0007" }), circle(0, 0, 4.2, { fill: "url(#steel)" }));
  // The arrow shows which way the module's X rises.
  const axes = svg("g", {}, svg("path", { d: "M14.6 0l-1.8-1.3v2.6z", fill: "#ffd34d" }));
  const stick = at(
    STICK,
    { class: "contact stick" },
    svg("title", {}, "Drag it"),
    circle(0, 0, 12.2, { fill: "url(#steel)" }),
    circle(0, 0, 11.2, { fill: isLevel ? "#3f6f35" : "#0b0c0e" }),
    isLevel && circle(0, 0, 4.8, { fill: "none", stroke: "#fff9", "stroke-width": 0.3 }),
    !isLevel && axes,
    cap,
  );
  /** @type {(x: number, y: number) => void} */
  const tilt = (x, y) => {
    /** @param {number} distance */
    const level = (distance) => clamp(Math.round(CENTRE * (1 + distance / THROW)), 0, MOST);
    hands.set(`${part.name}.x`, level(x));
    hands.set(`${part.name}.y`, level(-y));
  };
  drag(stick, tilt, () => tilt(0, 0));

  const pieces = part.elements.slice(STICK_ELEMENTS);
  const buttons = row(pieces.length, 11).flatMap((y, index) => {
    const piece = { ...pieces[index], x: 13, y: y - 2, width: 6, height: 6 };
    const name = piece.label.split(" ").at(-1) ?? "";
    return [
      drawContact(piece, hands, true, pushButton),
      print(piece.x, piece.y + 4.9, 2.2, name.toUpperCase()),
    ];
  });

  let turns = 0;
  const turn = at(
    { x: 21, y: 12 },
    { class: "contact", role: "button", tabindex: 0, "aria-label": `Turn ${part.name}` },
    svg("title", {}, "Hold the module a quarter turn round, if the design's up is not yours"),
    svg("path", {
      d: "M-1.7-1A2 2 0 1 1-1.7 1M-1.9-2.6v1.8h1.8",
      fill: "none",
      stroke: "#fff",
      "stroke-width": 0.5,
    }),
    circle(0, 0, 3.4, { class: "reach" }),
  );
  const turnOnce = () => hands.set(`${part.name}.turns`, (turns + 1) % 4);
  turn.addEventListener("click", turnOnce);
  turn.addEventListener("keydown", ({ code }) => ["Space", "Enter"].includes(code) && turnOnce());

  const lamps = svg("g");
  const reading = print(STICK.x, 15, 2.4, "", { class: "silk reading" });
  return {
    node: drawModule(part, TITLES[part.kind], stick, ...buttons, lamps, reading, turn),
    /** @param {{ hand: number[], axes: number[], turns: number, lights: number[][] }} view */
    show(view) {
      const [x, y] = view.hand.map((level) => (level / CENTRE - 1) * THROW);
      turns = view.turns;
      setAttribute(cap, "transform", `translate(${x} ${-y})`);
      setAttribute(axes, "transform", `rotate(${-90 * turns})`);
      if (!isLevel) setText(reading, `X ${view.axes[0]} · Y ${view.axes[1]}`);
      view.lights.forEach((colour, index) => {
        const lamp =
          lamps.children[index] ??
          lamps.appendChild(
            rect(21.5, 5 * index - 11, 2.4, 3, { rx: 0.5, stroke: "#8a949c", "stroke-width": 0.3 }),
          );
        setAttribute(lamp, "fill", `rgb(${colour.map((level) => Math.max(level, 60))})`);
      });
    },
  };
}
