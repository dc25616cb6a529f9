// Which keys do what. Each entry is also a button, for a mouse or a thumb.

import { byId, html } from "./dom.js";
import { keyCap } from "./keymap.js";

/** @import { Control, Part } from "./protocol.js" */

/** A part with more plain controls than this shows them as one row of keys, under its own name. */
const MOST_APART = 7;

/**
 * @param {Control} control
 * @param {import("./hands.js").Hands} hands
 * @param {boolean} captioned
 * @param {boolean} alone whether its part is the only module with captions
 */
function drawControl(control, hands, captioned, alone = false) {
  const { keys, label, port, named } = control;
  /** @param {string} name */
  const plain = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
  // What the design calls a button says more than the board's print does.
  const meaning = !named && port && plain(port) !== plain(label) && port;
  // A module's drawing says whose "up" it is.
  const short = !named && control.input.includes(".") && alone ? label.replace(/^.* /, "") : label;
  const button = html(
    "button",
    captioned ? {} : { "aria-label": label, title: meaning ? `${label}: ${meaning}` : label },
    html("span", { class: "caps" }, ...keys.map(keyCap)),
    captioned && html("span", {}, meaning && html("code", {}, meaning), short),
  );
  hands.attach(button, control);
  for (const key of keys) hands.bind(key.code, control);
  return button;
}

/**
 * @param {Control[]} controls
 * @param {Part[]} parts
 * @param {import("./hands.js").Hands} hands
 */
export function showKeys(controls, parts, hands) {
  const plain = parts.map((_, part) =>
    controls.filter((control) => control.part === part && !control.named && control.keys.length > 0),
  );
  const few = plain.filter((group) => group.length <= MOST_APART).flat();
  const apart = [...controls.filter((control) => control.named), ...few];
  const modules = new Set(few.filter(({ input }) => input.includes(".")).map(({ part }) => part));
  const rows = plain
    .filter((group) => group.length > MOST_APART)
    .map((group) => {
      const { kind, name } = parts[group[0].part];
      const caption = kind === "switch" && parts[group[0].part].on_board ? "switches" : name;
      const buttons = group.map((control) => drawControl(control, hands, false));
      return html("div", { class: "row" }, ...buttons, html("span", {}, caption));
    });
  byId("keys").replaceChildren(
    ...apart.map((control) => drawControl(control, hands, true, modules.size === 1)),
    ...rows,
  );
  byId("keys").hidden = apart.length + rows.length === 0;
}
