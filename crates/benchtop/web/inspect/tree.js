// The tree of signals. The server holds it all; only the rows in sight are fetched and drawn.

import { clamp } from "../clamp.js";
import { html, nameField, setAttribute, setText } from "../dom.js";
import { icon } from "../icons.js";
import { spellOut } from "./numbers.js";
import { Refresher } from "./refresher.js";

/** @import { Row, Rows } from "./line.js" */

/** As in the style sheet. */
const ROW_PX = 28;
/** Fetched above and below what is in sight. */
const SPARE_ROWS = 12;
/** Browsers lay out nothing much taller. Beyond it, a search finds the rest. */
const MOST_ROWS = 500_000;

export class SignalTree {
  #panel;
  #search = nameField({
    type: "search",
    placeholder: "Search: score, game state, ram[12]",
    "aria-label": "Search the signals",
    maxlength: 200,
  });
  #rows = html("div", { role: "presentation" });
  #list = html("div", { class: "tree", role: "tree", tabindex: 0, "aria-label": "Signals" }, this.#rows);
  #note = html("p", { class: "note", role: "status" });
  node = html("div", { class: "signals" }, this.#search, this.#list, this.#note);
  /** @type {Set<string>} */
  #open = new Set();
  /** @type {Rows} */
  #shown = { type: "rows", total: 0, first: 0, rows: [] };
  /** The row that the keys work. */
  #active = 0;
  refresher = new Refresher((done) => this.#fetch(done));

  /** @param {import("./panel.js").Inspector} panel */
  constructor(panel) {
    this.#panel = panel;
    this.#search.oninput = () => {
      this.#list.scrollTop = this.#active = 0;
      this.refresher.now();
    };
    this.#search.onkeydown = (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.#list.focus();
    };
    this.#list.onscroll = () => this.refresher.now();
    this.#list.onkeydown = (event) => this.#press(event);
    new ResizeObserver(() => this.refresher.now()).observe(this.#list);
    panel.radixes.addEventListener("change", () => this.draw());
  }

  focus() {
    this.#search.focus();
  }

  /** @param {() => void} done */
  #fetch(done) {
    if (!this.#list.checkVisibility()) return done();
    const first = Math.max(Math.floor(this.#list.scrollTop / ROW_PX) - SPARE_ROWS, 0);
    const count = Math.ceil(this.#list.clientHeight / ROW_PX) + 2 * SPARE_ROWS;
    const search = this.#search.value;
    this.#panel.line.ask("rows", { search, open: [...this.#open], first, count }, (reply) => {
      if (reply.type === "rows") {
        this.#shown = reply;
        this.draw();
      } else if (reply.type === "done") {
        const { total } = this.#shown;
        const found = total === 0 ? "No signal has that name." : `${total.toLocaleString("en")} found`;
        setText(this.#note, reply.trouble ?? (search.trim() ? found : ""));
        done();
      }
    });
  }

  draw() {
    const { total, first, rows } = this.#shown;
    this.#active = clamp(this.#active, 0, total - 1);
    this.#rows.style.height = `${Math.min(total, MOST_ROWS) * ROW_PX}px`;
    this.#rows.style.paddingTop = `${first * ROW_PX}px`;
    // Elements are kept, so that a click that spans two updates still lands.
    while (this.#rows.children.length > rows.length) this.#rows.lastElementChild?.remove();
    rows.forEach((row, at) => {
      const element = this.#rows.children[at] ?? this.#rows.appendChild(this.#newRow(at));
      this.#drawRow(/** @type {HTMLElement} */ (element), row, first + at);
    });
    setAttribute(this.#list, "aria-activedescendant", `signal-${this.#active}`);
  }

  /** @param {number} at its place among those drawn */
  #newRow(at) {
    const wave = html("button", { tabindex: -1, title: "Show its waveform (Space)" }, icon("wave"));
    const label = html("span", { class: "label" });
    const row = html("div", { role: "treeitem" }, html("i"), label, html("code"), wave);
    row.onclick = (event) => {
      this.#active = this.#shown.first + at;
      this.#use(this.#shown.rows[at], wave.contains(/** @type {Node} */ (event.target)));
    };
    return row;
  }

  /**
   * @param {HTMLElement} element
   * @param {Row} row
   * @param {number} number
   */
  #drawRow(element, { path, label, depth, kind, open, value }, number) {
    const [mark, name, shown, wave] = element.children;
    element.style.setProperty("--depth", String(depth));
    element.ariaExpanded = open === null ? null : String(open);
    const attributes = {
      id: `signal-${number}`,
      "aria-level": depth + 1,
      "aria-selected": number === this.#active,
      "data-kind": kind,
    };
    for (const [key, text] of Object.entries(attributes)) setAttribute(element, key, text);
    setAttribute(mark, "title", kind);
    setAttribute(name, "title", path);
    setText(name, label);
    setText(shown, value ? this.#panel.radixes.spell(path, value) : "");
    setAttribute(shown, "title", value ? spellOut(value) : "");
    wave.toggleAttribute("hidden", !value);
    setAttribute(wave, "aria-label", `Waveform of ${path}`);
    setAttribute(wave, "aria-pressed", this.#panel.waves.has(path));
  }

  /**
   * @param {Row} row
   * @param {boolean} asWave
   */
  #use(row, asWave) {
    if (row.open !== null) {
      if (!this.#open.delete(row.path)) this.#open.add(row.path);
      this.refresher.now();
    } else if (asWave) this.#panel.waves.toggle(row.path);
    else this.#panel.explain({ about: "signal", name: row.path, time: null });
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { total, first, rows } = this.#shown;
    const [at, row] = [this.#active - first, rows[this.#active - first]];
    const page = Math.floor(this.#list.clientHeight / ROW_PX);
    const parent = rows.findLastIndex((other, index) => index < at && other.depth < row?.depth);
    /** @type {Record<string, number>} */
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -total,
      End: total,
      ArrowRight: row?.open ? 1 : 0,
      ArrowLeft: parent < 0 ? 0 : parent - at,
    };
    const folds = event.key === (row?.open ? "ArrowLeft" : "ArrowRight") && row?.open !== null;
    if (folds || event.key === "Enter" || event.key === " ") {
      if (row) this.#use(row, event.key === " ");
    } else if (event.key in moves) {
      this.#active = clamp(this.#active + moves[event.key], 0, total - 1);
      const top = this.#active * ROW_PX;
      this.#list.scrollTop = clamp(this.#list.scrollTop, top + ROW_PX - this.#list.clientHeight, top);
      this.draw();
    } else return;
    // The design may have a use for the same keys.
    event.preventDefault();
    event.stopPropagation();
  }
}
