// What the panel's parts have in common.

import { html } from "../dom.js";

/**
 * @param {string} label
 * @param {() => void} action
 * @param {string} [key] that does the same
 * @param {string} [title]
 */
export function button(label, action, key, title) {
  const cap = key && html("kbd", { "aria-hidden": "true" }, key);
  return html("button", { title, "aria-keyshortcuts": key, onclick: action }, html("span", {}, label), cap);
}

/**
 * Whether a key or a paste is meant for a field, and not for the editor.
 * @param {Event} event
 */
export function isForAField({ target }) {
  return target instanceof Element && target.closest("input, textarea, .terminal") !== null;
}
