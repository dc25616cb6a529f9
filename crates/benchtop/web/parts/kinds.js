// Every kind of part that is drawn, by the name that layouts give it.

import * as arcade from "./arcade.js";
import * as button from "./button.js";
import * as digits from "./digits.js";
import * as jello from "./jello.js";
import * as joystick from "./joystick.js";
import * as keyboard from "./keyboard.js";
import * as keypad from "./keypad.js";
import * as knob from "./knob.js";
import * as led from "./led.js";
import * as matrix from "./matrix.js";
import * as monitor from "./monitor.js";
import * as mouse from "./mouse.js";
import * as oled from "./oled.js";
import * as speaker from "./speaker.js";
import * as slideSwitch from "./switch.js";
import * as terminal from "./terminal.js";
import * as tft from "./tft.js";

/** @import { Part } from "../protocol.js" */

/**
 * @typedef {object} Drawing
 * @property {SVGElement | HTMLElement} node SVG, in mm, lies on the board or the breadboard; HTML stands beside them
 * @property {boolean} [onDesk] HTML that lies in front of the board instead
 * @property {(view: any, update: import("../protocol.js").Update) => void} [show] takes the part's view, whenever anything has changed
 * @property {(patch: import("../patch.js").Patch) => void} [patch] takes the changes to its picture
 * @property {(sound: import("../protocol.js").Sound) => void} [hear] takes its new samples
 */

/**
 * @typedef {object} Kind
 * @property {(part: Part, hands: import("../hands.js").Hands, all: Part[]) => Drawing} draw
 * @property {{ width: number, height: number, gap: number }} [size] of one piece, for a part that fits a breadboard
 * @property {{ width: number, height: number }} [module] the size of a part that lies on a cable of its own
 * @property {"pixels" | "matrix" | "digits" | "leds" | "tone"} [shows] what a person can ask about or expect of it
 * @property {boolean} [ribbon] whether ribbon cables lead to it from the headers that it uses
 */

/** @type {Record<string, Kind>} */
export const KINDS = {
  adxl345: joystick,
  adxl362: joystick,
  arcade,
  betiboard: matrix,
  button,
  buzzer: speaker,
  digits,
  displays: digits,
  jstk: joystick,
  jstk2: joystick,
  keyboard,
  keypad,
  knob,
  led,
  matrix,
  monitor,
  mouse,
  oled,
  qt110: jello,
  speaker,
  switch: slideSwitch,
  terminal,
  tft,
  thumbstick: joystick,
};

/** @param {Part} part */
export const shownBy = (part) => KINDS[part.kind]?.shows;

/** @param {Part} part */
export const isPicture = (part) => shownBy(part) === "pixels" || shownBy(part) === "matrix";
