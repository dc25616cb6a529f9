// Small pictures, and buttons made of them.

import { html, svg } from "./dom.js";

const PATHS = {
  wave: "M1 12h3V4h4v8h4V4h3",
  close: "M4 4l8 8M12 4l-8 8",
  in: "M8 3v10M3 8h10",
  out: "M3 8h10",
  previous: "M11 3.5L6 8l5 4.5M4 3.5v9",
  next: "M5 3.5L10 8l-5 4.5M12 3.5v9",
  rewind: "M3 2.5V6h3.5M3.2 6A5.3 5.3 0 1 1 2.8 9",
  back: "M10 3 5 8l5 5",
  forward: "M6 3l5 5-5 5",
  enlarge: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  until: "M2 3.5v9L8.5 8zM11.5 3v10M14 3v10",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  return html("button", { class: "icon", title: label, "aria-label": label, onclick: action }, icon(name));
}
