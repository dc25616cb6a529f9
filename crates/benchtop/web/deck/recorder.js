// Adds expectations to the recording, and saves that as a check script, or a picture or a film of it.

import { byId, html, nameField, setAttribute } from "../dom.js";
import { download } from "../download.js";
import { shownBy } from "../parts/kinds.js";
import { Crosshair } from "./crosshair.js";
import { exact } from "./timeline.js";

/** @import { Expected, Part, Sight } from "../protocol.js" */

/** What can be expected of a design that uses a part which shows this. @type {[string, Sight, string][]} */
const SIGHTS = [
  ["LEDs", { of: "led" }, "leds"],
  ["Digits", { of: "digits" }, "digits"],
  ["Matrix", { of: "matrix" }, "matrix"],
  ["Tone", { of: "tone" }, "tone"],
];
const FILM_SECONDS = [2, 5, 10, 30];

export class Recorder {
  opener = html(
    "button",
    { "aria-pressed": "false", title: "Save a check script, a screenshot or a GIF" },
    "Save…",
  );
  node = html("div", { class: "row recorder", hidden: "" });
  #link;
  #say;
  #sights = html("span", { class: "group" });
  #pixel = html("button", { "aria-pressed": "false" }, "Pixel");
  #list = html("ul", { "aria-label": "Expectations" });
  #listed = "[]";
  /** By the screen's place in the layout. @type {Map<number, [Crosshair, Element]>} */
  #crosshairs = new Map();

  /**
   * @param {import("../link.js").Link} link
   * @param {(text: string, isTrouble: boolean) => void} say
   */
  constructor(link, say) {
    this.#link = link;
    this.#say = say;
    this.opener.onclick = () => this.#open(this.opener.ariaPressed !== "true");
    this.#pixel.onclick = () => (this.#pixel.ariaPressed === "true" ? this.disarm() : this.#arm());

    const signal = nameField({ "aria-label": "Signal to expect", placeholder: "signal", required: "" });
    const form = html(
      "form",
      { class: "group" },
      signal,
      html("button", { "aria-label": "Expect the signal" }, "Add"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      link.send({ type: "expect", sight: { of: "signal", name: signal.value.trim() } });
    };
    const lengths = FILM_SECONDS.map((seconds) => html("option", { value: seconds }, `last ${seconds} s`));
    const length = Object.assign(html("select", { "aria-label": "Length of the GIF" }, ...lengths), {
      value: "5",
    });
    this.node.append(
      html("div", { class: "group" }, html("b", {}, "Expect"), this.#sights, form),
      html(
        "div",
        { class: "group" },
        html("b", {}, "Save"),
        this.#saver("Check script", "toml", () => "script"),
        this.#saver("Screenshot", "png", () => "screenshot"),
        this.#saver("GIF", "gif", () => `gif-${length.value}`),
        length,
      ),
      this.#list,
    );
  }

  /**
   * @param {Part[]} parts
   * @param {(Element | null | undefined)[]} glasses of each part that is a screen
   */
  place(parts, glasses) {
    this.disarm();
    this.#crosshairs.clear();
    glasses.forEach(
      (glass, part) => glass && this.#crosshairs.set(part, [this.#crosshair(parts[part].name), glass]),
    );
    const used = parts.filter((part) => part.used);
    const terminals = used.filter(({ kind }) => kind === "terminal");
    const sights = SIGHTS.filter(([, , shown]) => used.some((part) => shownBy(part) === shown));
    this.#sights.replaceChildren(
      ...(this.#crosshairs.size ? [this.#pixel] : []),
      ...sights.map(([label, sight]) => this.#expecter(label, sight)),
      ...terminals.map(({ name }) =>
        this.#expecter(terminals[1] ? name : "Serial", { of: "serial", terminal: name }),
      ),
    );
  }

  /** @param {import("../patch.js").Patch} patch */
  measure({ part, width, height }) {
    this.#crosshairs.get(part)?.[0].resize(width, height);
  }

  /** @param {Expected[]} expected */
  show(expected) {
    const listed = JSON.stringify(expected);
    if (listed === this.#listed) return;
    // One may also be added from elsewhere in the page.
    if (expected.length > this.#list.childElementCount) this.#open(true);
    const hadFocus = this.#list.contains(document.activeElement);
    this.#listed = listed;
    this.#list.replaceChildren(...expected.map((each, index) => this.#item(each, index)));
    if (hadFocus) (this.#list.querySelector("button") ?? this.opener).focus();
  }

  /** Ends the choosing of pixels. */
  disarm() {
    if (this.#pixel.ariaPressed === "true") this.#say("", false);
    setAttribute(this.#pixel, "aria-pressed", false);
    for (const [crosshair] of this.#crosshairs.values()) crosshair.node.remove();
  }

  #arm() {
    this.#link.send({ type: "still" });
    setAttribute(this.#pixel, "aria-pressed", true);
    for (const [crosshair, glass] of this.#crosshairs.values()) glass.append(crosshair.node);
    [...this.#crosshairs.values()][0][0].node.focus();
    this.#say("Click a pixel, or use the arrow keys and Enter.", false);
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    if (!isOpen) this.disarm();
    this.node.hidden = !isOpen;
    setAttribute(this.opener, "aria-pressed", isOpen);
  }

  /** @param {string} screen */
  #crosshair(screen) {
    const leave = () => {
      const byKeyboard = document.activeElement?.matches(".crosshair:focus-visible");
      this.disarm();
      if (byKeyboard) this.#pixel.focus();
    };
    return new Crosshair({
      pointed: (x, y) => this.#say(`Pixel (${x}, ${y})`, false),
      picked: (x, y) => {
        this.#link.send({ type: "expect", sight: { of: "pixel", screen, x, y } });
        leave();
      },
      left: leave,
    });
  }

  /**
   * @param {string} label
   * @param {Sight} sight
   */
  #expecter(label, sight) {
    const onclick = () => this.#link.send({ type: "expect", sight });
    return html("button", { title: "Expect this as it is now", onclick }, label);
  }

  /**
   * @param {Expected} expected
   * @param {number} index
   */
  #item({ at, text }, index) {
    const go = html(
      "button",
      { title: `Go to ${exact(at)}: ${text}` },
      `${(at / 1e9).toFixed(2)} s`,
      html("code", {}, text),
    );
    const remove = html("button", { "aria-label": `Remove ${text}`, title: "Remove" }, "×");
    go.onclick = () => this.#link.send({ type: "seek", to: at });
    remove.onclick = () => this.#link.send({ type: "unexpect", index });
    return html("li", { class: "stepper" }, go, remove);
  }

  /**
   * @param {string} label
   * @param {string} extension
   * @param {() => string} what the server calls it
   */
  #saver(label, extension, what) {
    const button = html("button", {}, label);
    button.onclick = async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      try {
        const answer = await fetch(`save/${what()}`, { method: "POST" });
        if (!answer.ok) return this.#say(`Cannot save that: ${await answer.text()}.`, true);
        const title = (byId("title").textContent ?? "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
        const blob = await answer.blob();
        if (extension !== "toml") return download(blob, `${title}.${extension}`);
        download(blob, "check.toml");
        // Its heading says how to run it.
        const heading = (await blob.text()).split("\n\n")[0].replaceAll(/^# /gm, "");
        this.#say(heading.slice(heading.indexOf("Run")).split("\n").slice(0, 2).join(". "), false);
      } catch {
        this.#say("Cannot save that: the server is not answering.", true);
      } finally {
        button.ariaBusy = null;
      }
    };
    return button;
  }
}
