// A bowl of nine buttons for a 74LS147, a jello for a QT110, and the breadboard that holds those chips.
// The bowls stand right of the board, and the breadboard behind it.

import { svg } from "../dom.js";
import { drawBreadboard, drawJumper } from "./breadboard.js";
import { around, at, circle, print, rect, row, shadow } from "./shapes.js";
import { headerOf } from "./sockets.js";

/** @import { Board, Box, Part, Piece } from "../protocol.js" */

/** The pins on each side of a package. */
const CHIPS = new Map([
  ["74ls147", 8],
  ["74ls04", 7],
  ["qt110", 4],
]);
const BOWL = { radius: 32, pitch: 14.4, button: 12.4 };
const JELLO = { width: 58, height: 54 };
const COLOURS = ["#e5484d", "#f07c2e", "#f2b632", "#3fb86b", "#3f8fe0", "#a06be0"];
const PIN_PITCH = 2.54;

/**
 * The button that works each input of an encoder.
 * @param {Part} encoder
 * @param {Part[]} parts
 */
function buttonsOf(encoder, parts) {
  return encoder.elements.map(({ source }) => {
    const part = source && parts[source.part];
    return source && part?.kind === "button" && !part.on_board ? part.elements[source.bit] : undefined;
  });
}

/**
 * Puts the buttons in a bowl around `centre`, unless one belongs to a row of buttons that stays elsewhere.
 * @param {(Piece | undefined)[]} buttons
 * @param {Part[]} parts
 * @param {Box} centre
 */
function fillBowl(buttons, parts, centre) {
  const owners = parts.filter((part) => part.elements.some((piece) => buttons.includes(piece)));
  if (owners.length === 0 || owners.some((part) => part.elements.some((piece) => !buttons.includes(piece))))
    return null;
  for (const part of owners) part.kind = "arcade";
  const places = row(3, BOWL.pitch).flatMap((y) => row(3, BOWL.pitch).map((x) => ({ x, y })));
  buttons.forEach((piece, index) => {
    const [x, y] = [centre.x + places[index].x, centre.y + places[index].y];
    if (piece)
      Object.assign(piece, { x, y, width: BOWL.button, height: BOWL.button, cap: String(index + 1) });
  });
  const { radius } = BOWL;
  const grain = row(13, 4.1).map((y, index) => {
    const half = Math.sqrt((radius - 4) ** 2 - y * y);
    return `M${-half} ${y}q${half / 2} ${(index % 3) - 1} ${half} 0t${half} 0`;
  });
  return at(
    centre,
    {},
    circle(0, 0, radius, { class: "slab", fill: "#f4f1ea" }),
    circle(0, 0, radius - 1.5, {
      fill: "none",
      stroke: "#3b74c4",
      "stroke-width": 1,
      "stroke-dasharray": "0 2.28",
      "stroke-linecap": "round",
    }),
    circle(0, 0, radius - 3, { fill: "#d9ae72", stroke: "#0005", "stroke-width": 0.5 }),
    svg("path", { d: grain.join(""), fill: "none", stroke: "#a9773f60", "stroke-width": 0.35 }),
    circle(0, 0, radius, { fill: "url(#sheen)" }),
    ...places.map(({ x, y }) => circle(x + 0.3, y + 0.5, BOWL.button / 2 + 0.2, { fill: "#0005" })),
  );
}

/**
 * @param {Part} part
 * @param {Box} box
 */
function drawChip({ kind }, box) {
  const legs = row(CHIPS.get(kind) ?? 0, PIN_PITCH).map((x) =>
    rect(x, 0, 1.1, 8.4, { fill: "url(#steel)", rx: 0.3 }),
  );
  return at(
    box,
    {},
    ...legs,
    shadow(box.width, box.height),
    rect(0, 0, box.width, box.height, { fill: "url(#plastic)", rx: 0.5 }),
    svg("path", { d: `M${-box.width / 2} -1a1 1 0 0 1 0 2z`, fill: "#000" }),
    print(0.4, 0, 2.3, kind.toUpperCase(), { class: "etched" }),
  );
}

/** @type {(d: string, stroke: string) => SVGElement} */
const drawLead = (d, stroke) =>
  svg("path", { d, stroke, fill: "none", "stroke-width": 0.9, "stroke-linecap": "round" });

/**
 * Gives the bowl's buttons and the jellos their places, and turns those buttons' kind into `arcade`.
 * @param {Part[]} parts
 * @param {Board} board
 * @returns {import("./board.js").Beside | null}
 */
export function placeBowls(parts, board) {
  const chips = parts.filter((part) => CHIPS.has(part.kind));
  if (chips.length === 0) return null;
  // The monitor's cable may leave by the same edge.
  let left = Math.max(44, ...board.features.map(({ kind, x, y }) => (kind === "vga" && y < 10 ? x + 24 : 0)));
  const places = chips.map(({ kind }) => {
    const width = (CHIPS.get(kind) ?? 0) * PIN_PITCH;
    left += width + 4;
    return { x: left - width / 2, y: -22, width, height: 6.3 };
  });
  const breadboard = around(places, 5.5);
  const end = breadboard.x + breadboard.width / 2 - 2;
  // The jello's lead runs down this gap, beside the bowl.
  const gap = Math.max(board.width + 9, end + 3);
  const middle = gap + 2 + BOWL.radius;

  let top = -13;
  /** @type {Box[]} */
  const bowls = [];
  /** @type {(SVGElement | null)[][]} */
  const [behind, wires] = [[], []];
  chips.forEach((part, index) => {
    const place = places[index];
    const pins = part.wiring.split(", ").filter((pin) => headerOf(pin, board));
    pins.forEach((pin, number) => {
      const from = { x: place.x - row(pins.length, PIN_PITCH)[number], y: place.y + 6.4 };
      wires.push(drawJumper(from, pin, board, COLOURS[(number + index * 2) % COLOURS.length]));
    });
    if (part.kind === "qt110") {
      const box = { x: middle, y: top + JELLO.height / 2, ...JELLO };
      Object.assign(part.elements[0], box);
      behind.unshift(
        drawLead(`M${end} ${place.y + 5}Q${gap} ${place.y + 5} ${gap} 0V${box.y - 5}q0 17 20 17`, "#3fb86b"),
      );
      bowls.push(box);
    } else if (part.kind === "74ls147") {
      const box = { x: middle, y: top + BOWL.radius, width: 2 * BOWL.radius, height: 2 * BOWL.radius };
      const bowl = fillBowl(buttonsOf(part, parts), parts, box);
      if (!bowl) return;
      const leads = row(6, 1).map((side, strand) =>
        drawLead(
          `M${end} ${place.y - 2 - side}C${middle + side} ${place.y - 2 - side} ${middle + side} -24 ${middle + side} ${box.y}`,
          COLOURS[strand],
        ),
      );
      behind.unshift(...leads);
      behind.push(bowl);
      bowls.push(box);
    }
    top = Math.max(top, ...bowls.map((box) => box.y + box.height / 2 + 1));
  });
  return {
    box: around([breadboard, ...bowls], 0),
    behind: svg(
      "g",
      {},
      drawBreadboard(breadboard),
      ...chips.map((part, index) => drawChip(part, places[index])),
      ...behind,
    ),
    wires: svg("g", {}, ...wires),
  };
}
