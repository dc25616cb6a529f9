// The bar of time controls. It stays shut for somebody who only plays.

import { byId, html, nameField, setAttribute, setText } from "../dom.js";
import { icon } from "../icons.js";
import { Beam } from "./beam.js";
import { Recorder } from "./recorder.js";
import { Timeline } from "./timeline.js";

/** @import { Time } from "../protocol.js" */

/** Multiples of real time. @type {[string, number | null][]} */
const SPEEDS = [
  ["1/1000×", 0.001],
  ["1/100×", 0.01],
  ["1/10×", 0.1],
  ["1/4×", 0.25],
  ["1/2×", 0.5],
  ["1×", 1],
  ["2×", 2],
  ["4×", 4],
  ["Fastest", null],
];

export class Deck {
  #link;
  #node = byId("deck");
  #opener = byId("time");
  #timeline;
  #recorder;
  #beam = new Beam();
  #speed = html("select", { "aria-label": "Speed" }, ...SPEEDS.map(([label]) => html("option", {}, label)));
  #replaysSaves = html("input", { type: "checkbox" });
  #message = html("span", { role: "status" });
  #progress = html("progress", { hidden: "" });
  #stop = html("button", { hidden: "" }, "Stop");
  /** What the server last had to say, so that the bar opens only for news. */
  #said = "";

  /**
   * @param {import("../link.js").Link} link
   * @param {import("../hands.js").Hands} hands
   */
  constructor(link, hands) {
    this.#link = link;
    this.#timeline = new Timeline(link);
    this.#recorder = new Recorder(link, (text, isTrouble) => this.#say(text, isTrouble));
    this.#speed.onchange = () => link.send({ type: "speed", rate: SPEEDS[this.#speed.selectedIndex][1] });
    this.#replaysSaves.onchange = () => link.send({ type: "replay_saves", on: this.#replaysSaves.checked });
    this.#stop.onclick = () => link.send({ type: "stop" });
    this.#opener.onclick = () => this.#open(this.#opener.ariaPressed !== "true");
    hands.shortcut("KeyT", () => this.#opener.click());
    hands.shortcut("Comma", () => link.send({ type: "step", by: "frame", back: true }));
    this.#returnKeys();

    const title = "After a save, give the new design the inputs so far, and so come back to this moment";
    this.#node.append(
      html("div", { class: "row" }, this.#speed, ...this.#timeline.nodes),
      html(
        "div",
        { class: "row" },
        html(
          "div",
          { class: "group" },
          this.#stepper("clock"),
          this.#stepper("line"),
          this.#stepper("frame"),
        ),
        this.#until(),
        html("label", { title }, this.#replaysSaves, "Replay after a save"),
        this.#recorder.opener,
        html("p", { class: "status" }, this.#message, this.#progress, this.#stop),
      ),
      this.#recorder.node,
    );
  }

  /**
   * @param {import("../protocol.js").Part[]} parts
   * @param {(import("../parts/kinds.js").Drawing | undefined)[]} drawings
   */
  place(parts, drawings) {
    const glasses = drawings.map((drawing) => drawing?.node.querySelector(".glass"));
    this.#beam.place(glasses);
    this.#recorder.place(parts, glasses);
  }

  /** @param {import("../patch.js").Patch} patch */
  measure(patch) {
    this.#recorder.measure(patch);
  }

  /** @param {Time | null} time */
  show(time) {
    this.#opener.hidden = !time;
    if (!time) return this.#open(false);
    this.#timeline.show(time);
    this.#beam.show(time.beam);
    this.#recorder.show(time.expected);
    const speed = SPEEDS.findIndex(([, rate]) => rate === time.rate);
    // An open list would lose the row that the pointer is on.
    if (this.#speed.dataset.shown !== String(speed)) this.#speed.selectedIndex = speed;
    this.#speed.dataset.shown = String(speed);
    this.#replaysSaves.checked = time.replays_saves;

    const doing = time.errand?.doing ?? (time.until && `Running until ${time.until}`);
    this.#stop.hidden = !doing;
    this.#progress.hidden = !time.errand;
    if (time.errand) Object.assign(this.#progress, { value: time.errand.done, ariaLabel: doing });
    const text = doing ?? time.notice?.text ?? "";
    if (text === this.#said) return;
    this.#said = text;
    this.#say(text, !doing && Boolean(time.notice?.is_trouble));
    if (text && doing !== "Stepping") this.#open(true);
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    if (!isOpen) this.#recorder.disarm();
    this.#node.hidden = !isOpen;
    setAttribute(this.#opener, "aria-pressed", isOpen);
  }

  /**
   * @param {string} text
   * @param {boolean} isTrouble
   */
  #say(text, isTrouble) {
    setText(this.#message, text);
    this.#message.classList.toggle("trouble", isTrouble);
  }

  /** A field that keeps the focus would keep the design's keys too. */
  #returnKeys() {
    let byPointer = false;
    this.#node.addEventListener("pointerdown", () => (byPointer = true));
    this.#node.addEventListener("keydown", ({ key, target }) => {
      byPointer = false;
      if (key === "Escape" && target instanceof HTMLElement) target.blur();
    });
    this.#node.addEventListener("change", ({ target }) => {
      if (byPointer && target instanceof HTMLElement) target.blur();
    });
  }

  /** @param {import("../protocol.js").Stride} by */
  #stepper(by) {
    const buttons = [true, false].map((back) => {
      const label = `One ${by} ${back ? "back" : "forward"}`;
      const onclick = () => this.#link.send({ type: "step", by, back });
      const arrow = icon(back ? "back" : "forward");
      return html("button", { "aria-label": label, title: label, onclick }, !back && by, arrow);
    });
    return html("span", { class: "stepper" }, ...buttons);
  }

  #until() {
    const signal = nameField({ "aria-label": "Signal to run until", placeholder: "signal", required: "" });
    const value = nameField({ "aria-label": "Value to run until", placeholder: "changes", class: "short" });
    const form = html("form", { class: "group" }, html("button", {}, "Run until"), signal, value);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#link.send({ type: "until", signal: signal.value, value: value.value.trim() || null });
      // The person may have to play for it to happen.
      signal.blur();
      value.blur();
    };
    return form;
  }
}
