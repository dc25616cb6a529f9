// A loudspeaker or a buzzer, which is also its own mute button.

import { html, setAttribute, setText, svg } from "../dom.js";
import { mute, openAtFirstGesture, play, state } from "../sound/output.js";

export const shows = "tone";

const CAPTIONS = { on: "Sound on", muted: "Muted", waiting: "Press a key" };

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part) {
  /** @type {(r: number, fill: string) => SVGElement} */
  const disc = (r, fill) => svg("circle", { r, fill });
  const cone = svg("g", { class: "cone" }, disc(14.5, "#3a4048"), disc(11, "#2b3037"), disc(5, "#69737e"));
  const box = [
    svg("rect", { x: -22, y: -22, width: 44, height: 44, rx: 6, fill: "#23272d" }),
    disc(18.5, "#8d969f"),
    disc(17.5, "#101215"),
  ];
  const isBuzzer = part.kind === "buzzer";
  if (isBuzzer) {
    const plus = svg("path", { d: "M6-9h6M9-12v6", stroke: "#9aa3ad", "stroke-width": 1.2 });
    cone.replaceChildren(
      disc(18, "#454b54"),
      disc(17, "#1b1e22"),
      disc(3.6, "#000"),
      disc(2, "#c79a3e"),
      plus,
    );
  }
  const picture = svg(
    "svg",
    { viewBox: "-22 -22 44 44" },
    ...(isBuzzer ? [] : box),
    cone,
    svg("path", { class: "stroke", d: "M-15 15L15-15" }),
  );
  const caption = html("span");
  const node = html("button", { class: "speaker", "aria-label": `Mute ${part.name}` }, picture, caption);
  const showState = () => {
    setText(caption, CAPTIONS[state()]);
    setAttribute(node, "aria-pressed", state() === "muted");
  };
  // The click that first lets the sound start must not also stop it.
  node.onclick = () => {
    mute(caption.textContent === CAPTIONS.on);
    showState();
  };
  openAtFirstGesture();

  return {
    node,
    onDesk: true,
    /** @param {{ loudness: number }} view */
    show({ loudness }) {
      setAttribute(cone, "transform", `scale(${(1 + 0.2 * Math.sqrt(loudness)).toFixed(2)})`);
      showState();
    },
    hear: (sound) => play(part.name, sound),
  };
}
