// A PS/2 mouse on its pad. A click on the pad or on a screen lends it the computer's own mouse, until Esc.

import { at, print, rect } from "../board/shapes.js";
import { byId, setAttribute, setText, svg } from "../dom.js";
import { drag } from "../drag.js";
import { ARROWS } from "../keymap.js";
import { drawContact } from "./contact.js";

export const module = { width: 62, height: 48 };

/** By `MouseEvent.button`. */
const BUTTONS = ["left", "middle", "right"];
const COUNTS_A_KEY = 8;
const COUNTS_A_MM = 10;
const SHELL = "M0-15c7 0 10 4 10 11v8c0 8-4 12-10 12s-10-4-10-12v-8c0-7 3-11 10-11z";

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands) {
  /** @type {(x: number, y: number) => void} */
  const move = (right, down) => {
    hands.move(`${part.name}.x`, Math.round(right));
    hands.move(`${part.name}.y`, -Math.round(down));
  };
  const pad = svg(
    "g",
    {
      class: "contact mouse",
      tabindex: 0,
      role: "application",
      "aria-label": "Mouse pad: the arrow keys move the mouse",
    },
    rect(0, 0, module.width, module.height, {
      fill: "#2b3440",
      stroke: "#ffffff22",
      "stroke-width": 0.4,
      rx: 4,
    }),
    svg("path", { d: "M0-24v6", stroke: "#111317", "stroke-width": 1.8 }),
    svg("path", { d: SHELL, fill: "#0007", transform: "translate(.6 -2)" }),
    svg("path", { d: SHELL, fill: "#e6e3d8", transform: "translate(0 -3)" }),
    rect(0, 0, module.width + 1, module.height + 1, { class: "reach", rx: 4.4 }),
  );
  const buttons = BUTTONS.map((name, index) => {
    const element = part.elements.find(({ input }) => input === `${part.name}.${name}`) ?? part.elements[0];
    const piece = { ...element, x: (index - 1) * 5, y: -9.5, width: index === 1 ? 2.4 : 5.6, height: 9 };
    return drawContact(piece, hands, true, (width, height) => [
      rect(0, 0, width, height, { fill: index === 1 ? "#5a6068" : "#d2cec0", rx: 1.2 }),
      svg("g", { class: "plunger" }, rect(0, 0, width, height, { class: "cap", rx: 1.2 })),
    ]);
  });
  const hint = print(0, 19, 2.9, "");
  const node = at(
    part.box ?? { x: 0, y: 0 },
    { role: "group", "aria-label": part.name },
    pad,
    ...buttons,
    hint,
  );

  /** Where a finger last was. @type {number[] | null} */
  let last = null;
  drag(
    pad,
    (x, y) => {
      const now = [x, y].map((mm) => Math.round(mm * COUNTS_A_MM));
      if (last && !document.pointerLockElement) move(now[0] - last[0], now[1] - last[1]);
      last = now;
    },
    () => (last = null),
  );
  pad.addEventListener("keydown", (event) => {
    if (!(event.code in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, down] = ARROWS[event.code];
    move(right * COUNTS_A_KEY, down * COUNTS_A_KEY);
  });

  /** @param {MouseEvent} event */
  const capture = ({ target }) => {
    const wanted = target instanceof Element && target.closest(".mouse, .glass");
    if (wanted && node.isConnected) node.requestPointerLock?.()?.catch(() => {});
  };
  byId("stage").onclick = capture;
  pad.addEventListener("click", capture);
  const isCaptured = () => document.pointerLockElement === node;
  node.addEventListener("mousemove", (event) => isCaptured() && move(event.movementX, event.movementY));
  node.addEventListener("mousedown", ({ button }) => {
    if (isCaptured() && button in BUTTONS) hands.hold(`mouse ${button}`, `${part.name}.${BUTTONS[button]}`);
  });
  node.addEventListener("mouseup", ({ button }) => hands.release(`mouse ${button}`));
  node.addEventListener(
    "wheel",
    (event) => isCaptured() && hands.move(`${part.name}.wheel`, Math.sign(event.deltaY)),
    { passive: true },
  );

  let awake = false;
  const showHint = () => {
    const usual = isCaptured() ? "Esc gives your mouse back" : "Click here to use your mouse";
    setText(hint, awake ? usual : "Silent until the design sends it F4h");
    setAttribute(node, "data-captured", isCaptured());
  };
  document.onpointerlockchange = () => {
    hands.releaseAll();
    showHint();
  };
  return {
    node,
    /** @param {{ awake: boolean }} view */
    show(view) {
      awake = view.awake;
      showHint();
    },
  };
}
