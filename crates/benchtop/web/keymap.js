// The user's keyboard need not be a US one. A design's controls go by a key's place, as W A S D must, and the page's
// shortcuts by its letter, as Z for Undo must.

import { html, setText } from "./dom.js";

/** Right and down, by `KeyboardEvent.code` or `key`. @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const PUNCTUATION = { ".": "Period", ",": "Comma" };

/**
 * What is printed on each key, by `KeyboardEvent.code`. Only Chromium tells, and not inside a frame.
 * @type {Promise<Map<string, string> | undefined> | undefined}
 */
const prints = /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => undefined);

/**
 * The code of the main key that types the same on a US keyboard. For other alphabets it is the key's own.
 * @param {KeyboardEvent} event
 */
export function meant({ code, key }) {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (!code.startsWith("Numpad")) return PUNCTUATION[key] ?? code;
  // Without Num Lock, `key` is a name such as ArrowLeft, which is also that key's code.
  return /^\d$/.test(key) ? `Digit${key}` : key;
}

/**
 * Draws a control's key with the letter that it has on the user's keyboard.
 * @param {{ code: string, label: string }} key
 */
export function keyCap({ code, label }) {
  const cap = html("kbd", {}, label);
  if (code.startsWith("Key")) prints?.then((map) => setText(cap, map?.get(code)?.toUpperCase() ?? label));
  return cap;
}
