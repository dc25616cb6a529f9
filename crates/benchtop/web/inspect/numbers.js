// Values in the radix that the user has chosen, and times.

/** @import { Value } from "./line.js" */

const RADIXES = {
  auto: "Auto",
  dec: "Decimal",
  signed: "Signed",
  hex: "Hex",
  oct: "Octal",
  bin: "Binary",
};
/** @typedef {keyof typeof RADIXES} Radix */

/** For a `select`. */
export function radixOptions() {
  return Object.entries(RADIXES).map(([radix, text]) => new Option(text, radix));
}

/** The server sends no more of a value. */
const MOST_BITS = 256;
/** Above this a value is seldom a number. */
const MOST_DECIMAL_BITS = 32;
/** @type {Partial<Record<Radix, [number, string]>>} */
const DIGITS = { hex: [4, "0x"], oct: [3, "0o"], bin: [1, "0b"] };

/**
 * @param {Value} value
 * @param {Radix} radix
 */
function spell({ hex, width, signed, name }, radix) {
  if (radix === "auto" && name) return name;
  if (width === 1) return hex;
  const isNumber = width <= MOST_DECIMAL_BITS;
  if (radix === "auto") radix = !isNumber ? "hex" : signed ? "signed" : "dec";
  const [number, digits] = [BigInt(`0x${hex}`), DIGITS[width > MOST_BITS && !DIGITS[radix] ? "hex" : radix]];
  if (!digits) return String(radix === "signed" ? BigInt.asIntN(width, number) : number);
  const [bits, prefix] = digits;
  const text = number.toString(2 ** bits).padStart(Math.ceil(Math.min(width, MOST_BITS) / bits), "0");
  return `${prefix}${width > MOST_BITS ? "…" : ""}${text}`;
}

/**
 * For a tooltip.
 * @param {Value} value
 */
export function spellOut(value) {
  /** @type {Radix[]} */
  const radixes = value.width > 64 ? ["hex"] : ["auto", "dec", "hex", "bin"];
  const all = new Set(radixes.map((radix) => spell(value, radix)));
  return `${[...all].join(" = ")} (${value.width} bit${value.width > 1 ? "s" : ""})`;
}

/** One radix for all, and others for single signals. It tells of a `change`. */
export class Radixes extends EventTarget {
  /** @type {Radix} */
  #common = "auto";
  /** @type {Map<string, Radix>} */
  #own = new Map();

  /** @param {string} signal */
  of(signal) {
    return this.#own.get(signal) ?? this.#common;
  }

  /**
   * @param {string} radix
   * @param {string} [signal]
   */
  choose(radix, signal) {
    if (signal) this.#own.set(signal, /** @type {Radix} */ (radix));
    else [this.#common, this.#own] = [/** @type {Radix} */ (radix), new Map()];
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} signal
   * @param {Value} value
   */
  spell(signal, value) {
    return spell(value, this.of(signal));
  }
}

/** @type {[number, string][]} */
const UNITS = [
  [1e12, "s"],
  [1e9, "ms"],
  [1e6, "µs"],
  [1e3, "ns"],
];

/**
 * To so many significant digits.
 * @param {number} time
 */
export function duration(time, digits = 3) {
  const [unit, name] = UNITS.find(([size]) => time >= size) ?? UNITS[3];
  return `${Number((time / unit).toPrecision(digits))} ${name}`;
}

/**
 * To the nanosecond, in groups of three digits.
 * @param {number} time
 */
export function instant(time) {
  return `${(time / 1e12).toFixed(9).replace(/(\d{3})(\d{3})(\d{3})$/, "$1\u202f$2\u202f$3")} s`;
}

/**
 * Such as "40 ns earlier".
 * @param {number} time
 * @param {number} other
 */
export function apart(time, other) {
  return `${duration(Math.abs(time - other))} ${time < other ? "earlier" : "later"}`;
}
