// One step of an explanation: a value, what is said of it, and the source lines behind it.

import { html, prose } from "../dom.js";
import { iconButton } from "../icons.js";
import { apart, instant, spellOut } from "./numbers.js";

/** @import { Listing, Piece, Step, Value } from "./line.js" */
/** @import { Inspector } from "./panel.js" */

const MOST_INDENT = 10;

/**
 * @param {Step} step
 * @param {Step | undefined} before the step above it
 * @param {Inspector} panel
 */
export function drawCard(step, before, panel) {
  const { name, value, signal, time, minor, listings, chips } = step;
  const start = value ? name.lastIndexOf(".") + 1 : 0;
  const heading = html(
    minor ? "span" : "h3",
    {},
    html(
      value ? "code" : "span",
      {},
      html("span", { class: "scope" }, name.slice(0, start)),
      name.slice(start),
    ),
    value && " = ",
    value && number(name, value),
  );
  const says = html("span", { class: "says" }, " ", ...prose(step.says));
  const isNewTime = time !== before?.time;
  const when = html(
    "span",
    {},
    `At ${instant(time)}`,
    before && html("b", {}, `, ${apart(time, before.time)}`),
  );
  const actions = html(
    "span",
    { class: "actions" },
    signal && iconButton("wave", `Waveform of ${signal}`, () => panel.waves.reveal(signal, time)),
    signal && iconButton("until", `Run until ${signal} changes`, () => panel.runUntil(signal)),
    isNewTime && iconButton("rewind", "Take the board to this moment", () => panel.seek(time)),
  );
  const buttons = chips.map((chip) =>
    html(
      "button",
      { "data-ask": chip.ask },
      chip.label,
      chip.value && " = ",
      chip.value && number(name, chip.value),
    ),
  );
  const body = [...listings.map(drawListing), chips.length > 0 && html("p", { class: "chips" }, ...buttons)];
  const clock = isNewTime && html("p", { class: "when" }, when);
  const content = minor
    ? [html("details", {}, html("summary", {}, heading, says), actions, clock, ...body)]
    : [clock, html("div", { class: "claim" }, actions, heading, says), ...body];
  return html("li", { class: minor ? "minor" : "major" }, ...content);
}

/**
 * The trail writes its text, and does so again when the radix changes.
 * @param {string} name
 * @param {Value} value
 */
function number(name, value) {
  return html("b", {
    class: "number",
    title: spellOut(value),
    "data-of": name,
    "data-value": JSON.stringify(value),
  });
}

/** @param {Listing} listing */
function drawListing({ path, line, lines }) {
  const rows = lines.map(({ number: own, pieces }, at) => {
    const isCause = pieces.some((piece) => piece.kind === "text" && piece.role === "cause");
    const classes = [isCause && "cause", at > 0 && lines[at - 1].number < own - 1 && "after-gap"];
    const text = html("code", {}, ...drawPieces(pieces));
    return html("div", { class: classes.filter(Boolean).join(" ") }, html("span", {}, String(own)), text);
  });
  return html("figure", {}, html("figcaption", {}, `${path}:${line}`), ...rows);
}

/**
 * The panel is narrower than an editor, so spaces are saved, and a value never wraps away from its name.
 * @param {Piece[]} pieces
 */
function drawPieces(pieces) {
  /** @type {HTMLElement[]} */
  const drawn = [];
  pieces.forEach((piece, at) => {
    if (piece.kind !== "text") {
      const last = drawn.at(-1);
      return last?.matches(".glued") ? last.append(drawPiece(piece)) : drawn.push(drawPiece(piece));
    }
    const isIndent = at === 0 && !piece.text.trim();
    const depth = Math.min(piece.text.replaceAll("\t", "    ").length / 2, MOST_INDENT);
    const text = isIndent ? " ".repeat(depth) : piece.text.replace(/\s{2,}/g, " ");
    const cut = (pieces[at + 1]?.kind ?? "text") === "text" ? text.length : text.search(/\S{0,16}$/);
    drawn.push(drawPiece({ ...piece, text: text.slice(0, cut) }));
    if (cut < text.length)
      drawn.push(html("span", { class: "glued" }, drawPiece({ ...piece, text: text.slice(cut) })));
  });
  return drawn;
}

/** @param {Piece} piece */
function drawPiece(piece) {
  if (piece.kind === "text") return html("span", { "data-role": piece.role }, piece.text);
  if (piece.kind === "remark") return html("i", { "data-holds": String(piece.holds) }, piece.text);
  const { name, label, value, ask, decisive } = piece;
  if (ask === null) return html("span", { class: "value" }, number(name, value));
  const attributes = { class: decisive ? "value decisive" : "value", "data-ask": ask, "data-name": name };
  return html("button", attributes, label && `${label} = `, number(name, value));
}
