// Draws waveforms on a canvas.

import { clamp } from "../clamp.js";
import { duration } from "./numbers.js";

/** @import { Value, Wave, Waves } from "./line.js" */

/** As in the style sheet. */
export const ROW_PX = 28;
export const RULER_PX = 20;
/** From the edge of a row to its high or low level. */
const INSET = 6;
const LEAST_TICK_PX = 70;
const CHARACTER_PX = 6.7;

/**
 * @typedef {object} Sight
 * @property {number} from the time at the left edge
 * @property {number} column the time of one pixel
 * @property {number | undefined} cursor
 * @property {(row: number, value: Value) => string} spell
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Waves} shown
 * @param {Sight} sight
 */
export function plot(canvas, { waves, drawn, now, history }, { from, column, cursor, spell }) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  // A canvas knows nothing of light and dark, so the style sheet hands it its colours through these properties.
  const style = getComputedStyle(canvas);
  const [ink, faint, edge, trace, accent] = [
    style.color,
    style.borderTopColor,
    style.borderRightColor,
    style.borderBottomColor,
    style.borderLeftColor,
  ];
  Object.assign(pen, { font: `11px ${style.fontFamily}`, textBaseline: "middle" });
  /** @param {number} time */
  const xOf = (time) => Math.round(clamp((time - from) / column, -9, width + 9)) + 0.5;
  /** @type {(x: number, top: number, colour: string) => void} */
  const upright = (x, top, colour) => {
    pen.fillStyle = colour;
    pen.fillRect(x - 0.5, top, 1, height);
  };

  // Ticks are counted from the present, unless that is so far off that they would all read the same.
  const power = 10 ** Math.floor(Math.log10(column * LEAST_TICK_PX));
  const tick = power * ([1, 2, 5].find((factor) => factor * power >= column * LEAST_TICK_PX) ?? 10);
  const isNear = Math.abs(now - from) < 500 * tick;
  const zero = isNear ? now : (cursor ?? from);
  for (let count = Math.ceil((from - zero) / tick); zero + count * tick < from + width * column; count++) {
    const x = xOf(zero + count * tick);
    upright(x, RULER_PX - 5, edge);
    const label = count
      ? `${count < 0 ? "−" : "+"}${duration(Math.abs(count * tick), 4)}`
      : isNear
        ? "now"
        : "0";
    Object.assign(pen, { fillStyle: faint, textAlign: "center" }).fillText(label, x, RULER_PX / 2 - 1);
  }

  Object.assign(pen, { fillStyle: edge, globalAlpha: 0.35 });
  pen.fillRect(0, RULER_PX, xOf(Math.max(history[0], drawn[0])), height);
  pen.fillRect(xOf(drawn[1]), RULER_PX, width, height);
  pen.globalAlpha = 1;

  waves.forEach((wave, row) => {
    const [high, low] = [INSET, ROW_PX - INSET].map((y) => RULER_PX + row * ROW_PX + y + 0.5);
    const middle = (high + low) / 2;
    wave?.forEach(([time, value], at) => {
      // The present value gets a little width, or a change in this instant would not show.
      const [left, right] = [xOf(time), at + 1 < wave.length ? xOf(wave[at + 1][0]) : xOf(drawn[1]) + 3];
      Object.assign(pen, { strokeStyle: trace, fillStyle: trace, globalAlpha: value ? 0.14 : 0.6 });
      if (!value || value.hex !== "0") pen.fillRect(left, high, Math.max(right - left, 1), low - high);
      pen.globalAlpha = 1;
      if (!value) return;
      const [slant, level] = [Math.min(2, (right - left) / 2), value.hex === "0" ? low : high];
      const outline =
        value.width === 1
          ? `${at > 0 ? `M${left} ${high}V${low}` : ""}M${left} ${level}H${right}`
          : `M${left} ${middle}L${left + slant} ${high}H${right - slant}L${right} ${middle}` +
            `L${right - slant} ${low}H${left + slant}z`;
      pen.stroke(new Path2D(outline));
      const [start, end] = [Math.max(left, 0), Math.min(right, width)];
      const room = Math.floor((end - start - 4) / CHARACTER_PX);
      if (value.width === 1 || room < 1) return;
      const text = spell(row, value);
      const cut = text.length <= room ? text : room > 2 ? `…${text.slice(1 - room)}` : "";
      Object.assign(pen, { fillStyle: ink, textAlign: "center" }).fillText(
        cut,
        (start + end) / 2,
        middle + 0.5,
      );
    });
  });

  upright(xOf(now), RULER_PX - 5, faint);
  if (cursor !== undefined) upright(xOf(cursor), 0, accent);
}

/**
 * The place of the run that holds a time, or -1.
 * @param {Wave} wave
 * @param {number} time
 */
export function runAt(wave, time) {
  return wave.findLastIndex(([start]) => start <= time);
}
