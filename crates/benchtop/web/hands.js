// Turns keys, clicks and touches into the board's inputs, and shows which inputs are on.

import { setAttribute } from "./dom.js";
import { meant } from "./keymap.js";

/** @typedef {{ input: string, momentary: boolean }} Target */

const ACTIVATES = ["Space", "Enter"];
const CLICKABLE = "button, .contact, [role=button], [role=switch]";

export class Hands {
  #link;
  /** The input that each key or finger holds down. @type {Map<string | number, string>} */
  #held = new Map();
  /** By `KeyboardEvent.code`. @type {Map<string, Target>} */
  #keys = new Map();
  /** @type {Map<EventTarget | null, Target>} */
  #elements = new Map();
  /** @type {Map<string, () => void>} */
  #shortcuts = new Map();

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("pointerup", (event) => this.release(event.pointerId));
    addEventListener("pointercancel", (event) => this.release(event.pointerId));
    // No key-up arrives once the focus is elsewhere.
    addEventListener("blur", () => this.releaseAll());
    // A clicked button must not take the focus, or Space would press it again instead of reaching the design.
    addEventListener("mousedown", (event) => {
      if (!(event.target instanceof Element && event.target.closest(CLICKABLE))) return;
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement) {
        document.activeElement.blur();
      }
    });
  }

  /**
   * Makes an element work an input, by pointer and, while it has the focus, by Space or Enter.
   * @param {Element} element
   * @param {Target} target
   */
  attach(element, target) {
    this.#elements.set(element, target);
    element.setAttribute("role", target.momentary ? "button" : "switch");
    element.addEventListener("click", (event) => {
      // A screen reader clicks with no pointer (detail 0), so for it a click is a whole press.
      if (target.momentary && /** @type {MouseEvent} */ (event).detail > 0) return;
      this.#press("click", target);
      this.release("click");
    });
    if (!target.momentary) return;
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => {
      const { button, pointerId } = /** @type {PointerEvent} */ (event);
      if (button === 0) this.#press(pointerId, target);
    });
  }

  /**
   * @param {string} code
   * @param {Target} target
   */
  bind(code, target) {
    this.#keys.set(code, target);
  }

  /**
   * A key of the page's own, which goes by its letter and works unless the design has a use for it.
   * @param {string} code
   * @param {() => void} action
   */
  shortcut(code, action) {
    this.#shortcuts.set(code, action);
  }

  /**
   * Turns a knob or tilts a stick.
   * @param {string} input
   * @param {number} value
   */
  set(input, value) {
    this.#link.send({ type: "set", input, value });
  }

  /**
   * Moves a mouse.
   * @param {string} input
   * @param {number} by
   */
  move(input, by) {
    if (by) this.#link.send({ type: "move", input, by });
  }

  /**
   * For a part with messages of its own.
   * @param {import("./protocol.js").FromPage} message
   */
  send(message) {
    this.#link.send(message);
  }

  /** Drops what was attached and bound for the last design. */
  forget() {
    this.releaseAll();
    this.#keys.clear();
    this.#elements.clear();
  }

  releaseAll() {
    for (const holder of this.#held.keys()) this.release(holder);
  }

  /** @param {string[]} on */
  show(on) {
    for (const [element, { input, momentary }] of this.#elements) {
      const state = momentary ? "aria-pressed" : "aria-checked";
      setAttribute(/** @type {Element} */ (element), state, on.includes(input));
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // macOS sends no key-up for other keys while Command is down.
    if (event.metaKey) this.releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
    const onFocused =
      ACTIVATES.includes(meant(event)) &&
      event.target instanceof Element &&
      event.target.matches("a, button, g, summary");
    const twin = event.code.startsWith("Numpad") ? this.#keys.get(meant(event)) : undefined;
    const target = onFocused ? this.#elements.get(event.target) : (this.#keys.get(event.code) ?? twin);
    const shortcut = this.#shortcuts.get(meant(event));
    if (!target && !shortcut) return;
    event.preventDefault();
    if (event.repeat) return;
    if (target) this.#press(event.code, target);
    else shortcut?.();
  }

  /**
   * @param {string | number} holder
   * @param {Target} target
   */
  #press(holder, { input, momentary }) {
    if (!momentary) return this.#link.send({ type: "flip", input });
    this.hold(holder, input);
  }

  /**
   * Holds a button down until its holder, a key or a finger, is released.
   * @param {string | number} holder
   * @param {string} input
   */
  hold(holder, input) {
    this.release(holder);
    this.#held.set(holder, input);
    this.#link.send({ type: "hold", input, on: true });
  }

  /** @param {string | number} holder */
  release(holder) {
    const input = this.#held.get(holder);
    this.#held.delete(holder);
    if (input && ![...this.#held.values()].includes(input))
      this.#link.send({ type: "hold", input, on: false });
  }
}
