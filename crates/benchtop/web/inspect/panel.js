// The inspector: a panel beside the bench with the explanations, the signals and their waveform.

import { byId, html, setAttribute } from "../dom.js";
import { iconButton } from "../icons.js";
import { Line } from "./line.js";
import { Radixes, radixOptions } from "./numbers.js";
import { Picker } from "./picker.js";
import { Trail } from "./trail.js";
import { SignalTree } from "./tree.js";
import { Waveform } from "./waves.js";

export class Inspector {
  #link;
  line = new Line();
  radixes = new Radixes();
  waves = new Waveform(this);
  tree = new SignalTree(this);
  #trail = new Trail(this);
  #picker = new Picker(this);
  #pages = {
    Why: html("div", { class: "why" }, this.#picker.node, this.#trail.node),
    Signals: this.tree.node,
  };
  #tabs = html("div", { role: "tablist" });
  #node = byId("inspector");
  #isRunning = false;
  /** Whether the monitor shows the frame in the making. */
  showsBeam = false;
  /** Takes back what the last click on a light did, if it was the first half of a double click. */
  #undo = () => {};

  /**
   * @param {import("../link.js").Link} link
   * @param {import("../hands.js").Hands} hands
   */
  constructor(link, hands) {
    this.#link = link;
    for (const [name, page] of Object.entries(this.#pages)) {
      const tab = html("button", { role: "tab", "aria-controls": `inspector-${name}` }, name);
      tab.onclick = () => this.#turnTo(name);
      Object.assign(page, { id: `inspector-${name}`, role: "tabpanel", ariaLabel: name });
      this.#tabs.append(tab);
    }
    const radix = html("select", {}, ...radixOptions());
    radix.onchange = () => this.radixes.choose(radix.value);
    const close = iconButton("close", "Close the inspector", () => this.#setOpen(false));
    const bar = html("div", { class: "bar" }, this.#tabs, html("label", {}, "Radix", radix), close);
    this.#node.append(bar, ...Object.values(this.#pages), this.waves.node);
    this.#turnTo("Signals");

    byId("inspect").onclick = (event) => {
      this.#setOpen(Boolean(this.#node.hidden));
      // With no pointer, the keys come along. After a click they stay with the game.
      if (!this.#node.hidden && event.detail === 0) this.#focus();
    };
    hands.shortcut("KeyI", () => byId("inspect").click());
    this.#node.onkeydown = (event) => {
      if (event.key === "Escape") {
        this.#setOpen(false);
        byId("inspect").focus();
      } else if (!(event.target instanceof HTMLSelectElement || event.target === this.#trail.node)) return;
      event.stopPropagation();
    };
    addEventListener("dblclick", () => this.#undo());
    addEventListener("mousedown", (event) => event.detail > 1 || (this.#undo = () => {}));
    new ResizeObserver(() => this.#picker.moveMark()).observe(byId("stage"));
  }

  /**
   * @param {import("../protocol.js").Part[]} parts
   * @param {(import("../parts/kinds.js").Drawing | undefined)[]} drawings
   */
  place(parts, drawings) {
    this.#picker.place(parts, drawings);
  }

  /** @param {import("../protocol.js").Update} update */
  show({ mode, time }) {
    this.showsBeam = Boolean(time?.beam);
    this.#isRunning = mode === "running";
    if (this.#node.hidden) return;
    this.tree.refresher.soon();
    this.waves.refresher.soon();
  }

  /**
   * Starts a new explanation. A click on a light also pauses the board, so that the picture stays the one explained.
   * @param {object} question
   */
  explain(question, isClick = false) {
    const [wasClosed, wasRunning, hadFocus] = [
      this.#node.hidden,
      this.#isRunning,
      this.tree.node.matches(":focus-within"),
    ];
    if (isClick) {
      if (wasRunning) this.#link.send({ type: "pause", on: true });
      this.#undo = () => {
        if (wasRunning) this.#link.send({ type: "pause", on: false });
        if (wasClosed) this.#setOpen(false);
      };
    }
    this.#picker.unmark();
    this.#trail.ask(question);
    this.#turnTo("Why");
    this.#setOpen(true);
    if (hadFocus) this.#trail.node.focus();
  }

  /** @param {number} time */
  seek(time) {
    this.#link.send({ type: "seek", to: time / 1000 });
  }

  /** @param {string} signal */
  runUntil(signal) {
    this.#link.send({ type: "until", signal, value: null });
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#node.hidden = !isOpen;
    setAttribute(byId("inspect"), "aria-pressed", isOpen);
    if (isOpen) return;
    this.#trail.stop();
    this.#picker.unmark();
  }

  /** @param {string} chosen */
  #turnTo(chosen) {
    Object.entries(this.#pages).forEach(([name, page], at) => {
      page.hidden = name !== chosen;
      setAttribute(this.#tabs.children[at], "aria-selected", name === chosen);
    });
  }

  #focus() {
    if (this.tree.node.hidden) this.#trail.node.focus();
    else this.tree.focus();
  }
}
