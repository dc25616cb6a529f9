// The waveform: the chosen signals, the stretch of time in sight, and a cursor in it.

import { clamp } from "../clamp.js";
import { html, setAttribute, setText } from "../dom.js";
import { iconButton } from "../icons.js";
import { duration, instant, radixOptions } from "./numbers.js";
import { plot, ROW_PX, RULER_PX, runAt } from "./plot.js";
import { Refresher } from "./refresher.js";

/** @import { Waves } from "./line.js" */

const MOST_SIGNALS = 32;
/** The time across the whole width, in picoseconds. */
const SPANS = { Clocks: 5e5, "Scan line": 5e7, Frame: 2e10, Second: 1e12, Minute: 6e13 };
const [LEAST_SPAN, MOST_SPAN] = [2e4, 1.2e14];
/** A pointer that moves less than this clicks, and one this near a change means that change. */
const SLACK_PX = 5;

export class Waveform {
  #panel;
  /** @type {string[]} */
  #signals = [];
  /** @type {Waves | undefined} */
  #shown;
  #span = SPANS.Second;
  /** The time at the left edge. Without one, the present is kept in sight. @type {number | undefined} */
  #from;
  /** @type {number | undefined} */
  #cursor;
  #selected = 0;
  #names = html("ol");
  #canvas = html("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label":
      "Waveform. Up and down choose a signal, left and right go to its changes, plus and minus zoom, Enter asks why.",
  });
  #zoom = html("select", { "aria-label": "Zoom" });
  #where = html("span", { class: "where", role: "status" });
  #present = html("button", { class: "plain", title: "Follow the present (Home)" }, "Now");
  #seek = iconButton("rewind", "Take the board to the cursor", () => this.#panel.seek(this.#cursor ?? 0));
  node = html(
    "section",
    { class: "waves", "aria-label": "Waveform", hidden: "" },
    html(
      "div",
      { class: "bar" },
      iconButton("out", "Zoom out", () => this.#scale(2)),
      this.#zoom,
      iconButton("in", "Zoom in", () => this.#scale(0.5)),
      iconButton("previous", "Previous change", () => this.#jump(-1)),
      iconButton("next", "Next change", () => this.#jump(1)),
      this.#where,
      this.#seek,
      this.#present,
    ),
    html("div", { class: "traces" }, this.#names, this.#canvas),
  );
  refresher = new Refresher((done) => this.#fetch(done));

  /** @param {import("./panel.js").Inspector} panel */
  constructor(panel) {
    this.#panel = panel;
    const spans = Object.entries(SPANS).map(([name, span]) => html("option", { value: span }, name));
    this.#zoom.append(html("option", { hidden: "" }), ...spans);
    this.#zoom.onchange = () => this.#scale(Number(this.#zoom.value) / this.#span);
    this.#present.onclick = () => this.#look(undefined, undefined);
    this.#canvas.onkeydown = (event) => this.#press(event);
    this.#canvas.onpointerdown = (event) => this.#grab(event);
    this.#canvas.ondblclick = () => this.#explain(this.#selected);
    this.#canvas.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#scale(2 ** clamp(event.deltaY / 100, -1, 1), this.#left + event.offsetX * this.#column);
    };
    new ResizeObserver(() => this.refresher.now()).observe(this.#canvas);
    panel.radixes.addEventListener("change", () => this.#draw());
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.#draw();
  }

  /** @param {string} signal */
  has(signal) {
    return this.#signals.includes(signal);
  }

  /** @param {string} signal */
  toggle(signal) {
    const others = this.#signals.filter((own) => own !== signal);
    this.#signals = this.has(signal) ? others : [...others.slice(1 - MOST_SIGNALS), signal];
    [this.#shown, this.#selected] = [undefined, this.#signals.length - 1];
    this.node.hidden = this.#signals.length === 0;
    this.#names.replaceChildren(...this.#signals.map((name, row) => this.#drawName(name, row)));
    this.#canvas.style.height = `${RULER_PX + this.#signals.length * ROW_PX}px`;
    this.#names.lastElementChild?.scrollIntoView({ block: "nearest" });
    this.#panel.tree.draw();
    this.refresher.now();
  }

  /**
   * Shows a signal, with the cursor at a time.
   * @param {string} signal
   * @param {number} time
   */
  reveal(signal, time) {
    if (!this.has(signal)) this.toggle(signal);
    this.#selected = this.#signals.indexOf(signal);
    this.#point(time);
  }

  get #column() {
    return Math.max(1, Math.round(this.#span / Math.max(this.#canvas.clientWidth, 1)));
  }

  get #left() {
    return this.#from ?? this.#shown?.from ?? 0;
  }

  /** @param {() => void} done */
  #fetch(done) {
    if (!this.#canvas.checkVisibility()) return done();
    const columns = Math.min(this.#canvas.clientWidth, 4096);
    const request = { signals: this.#signals, column: this.#column, columns, from: this.#from ?? null };
    setAttribute(this.node, "aria-busy", true);
    this.#panel.line.ask("waves", request, (reply) => {
      if (reply.type === "waves") {
        this.#shown = reply;
        this.#draw();
      } else if (reply.type === "done") {
        if (reply.trouble) setText(this.#where, reply.trouble);
        setAttribute(this.node, "aria-busy", false);
        done();
      }
    });
  }

  /**
   * @param {string} name
   * @param {number} row
   */
  #drawName(name, row) {
    const label = html("span", { class: "label", title: name }, html("bdi", {}, name));
    const value = html("button", { class: "value", title: `Why has ${name} this value?` });
    const radix = html("select", { "aria-label": `Radix of ${name}`, title: "Radix" }, ...radixOptions());
    value.onclick = () => this.#explain(row);
    radix.onchange = () => this.#panel.radixes.choose(radix.value, name);
    label.onclick = () => {
      this.#selected = row;
      this.#draw();
    };
    return html(
      "li",
      {},
      label,
      value,
      radix,
      iconButton("close", `Remove ${name}`, () => this.toggle(name)),
    );
  }

  #draw() {
    const [shown, cursor, { radixes }] = [this.#shown, this.#cursor, this.#panel];
    this.#zoom.options[0].text = duration(this.#span, 2);
    this.#zoom.selectedIndex = Object.values(SPANS).indexOf(this.#span) + 1;
    this.#seek.hidden = cursor === undefined;
    this.#present.hidden = cursor === undefined && this.#from === undefined;
    setText(this.#where, cursor === undefined ? "" : instant(cursor));
    if (!shown) return;
    /** @type {import("./plot.js").Sight["spell"]} */
    const spell = (row, value) => radixes.spell(this.#signals[row], value);
    plot(this.#canvas, shown, { from: this.#left, column: this.#column, cursor, spell });
    shown.waves.forEach((wave, row) => {
      const [time, item] = [cursor ?? shown.now, this.#names.children[row]];
      const value = time <= shown.drawn[1] ? wave?.[runAt(wave, time)]?.[1] : undefined;
      setText(item.children[1], !wave ? "gone" : value ? spell(row, value) : "…");
      /** @type {HTMLSelectElement} */ (item.children[2]).value = radixes.of(this.#signals[row]);
      setAttribute(item, "aria-current", row === this.#selected);
    });
  }

  /**
   * @param {number | undefined} from
   * @param {number | undefined} cursor
   */
  #look(from, cursor) {
    [this.#from, this.#cursor] = [from === undefined ? from : Math.max(0, Math.round(from)), cursor];
    this.#draw();
    this.refresher.now();
  }

  /**
   * Puts the cursor at a time, and that in sight.
   * @param {number} time
   */
  #point(time) {
    const isInSight = this.#shown && time >= this.#left && time < this.#left + this.#span;
    this.#look(isInSight ? this.#left : time - this.#span / 2, time);
  }

  /**
   * @param {number} factor
   * @param {number | undefined} around the time that stays where it is
   */
  #scale(factor, around = this.#cursor) {
    const old = this.#span;
    const span = Math.round(clamp(old * factor, LEAST_SPAN, MOST_SPAN));
    around ??= this.#from === undefined ? undefined : this.#from + old / 2;
    this.#span = span;
    this.#look(around === undefined ? around : around - ((around - this.#left) * span) / old, this.#cursor);
  }

  /**
   * To the next or the last change of the selected signal. With none in sight, it turns the page.
   * @param {number} way
   */
  #jump(way) {
    const [shown, wave] = [this.#shown, this.#shown?.waves[this.#selected]];
    if (!shown || !wave) return;
    const time = this.#cursor ?? shown.now;
    const changes = wave.filter(([start]) => start > shown.drawn[0]);
    const run =
      way < 0 ? changes.findLast(([start]) => start < time) : changes.find(([start]) => start > time);
    if (run) this.#point(run[0]);
    else {
      const beyond = way < 0 ? this.#left - this.#span / 2 : this.#left + this.#span * 1.5;
      const edge = Math.round(way < 0 ? this.#left : this.#left + this.#span);
      const [start, end] = shown.history;
      this.#look(clamp(beyond, start, end) - this.#span / 2, clamp(edge, start, end));
    }
  }

  /** @param {number} row */
  #explain(row) {
    this.#panel.explain({ about: "signal", name: this.#signals[row], time: this.#cursor ?? null });
  }

  /**
   * A drag moves time, and a click puts the cursor.
   * @param {PointerEvent} down
   */
  #grab(down) {
    const [canvas, left] = [this.#canvas, this.#left];
    let isDrag = false;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = ({ clientX }) => {
      isDrag ||= Math.abs(clientX - down.clientX) > SLACK_PX;
      if (isDrag) this.#look(left - (clientX - down.clientX) * this.#column, this.#cursor);
    };
    canvas.onpointerup = canvas.onpointercancel = ({ type }) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (isDrag || type === "pointercancel" || !this.#shown) return;
      this.#selected = clamp(Math.floor((down.offsetY - RULER_PX) / ROW_PX), 0, this.#signals.length - 1);
      const [time, [start, end]] = [Math.round(left + down.offsetX * this.#column), this.#shown.history];
      const near = this.#shown.waves[this.#selected]?.find(
        ([at]) => Math.abs(at - time) <= SLACK_PX * this.#column,
      );
      this.#look(left, near?.[0] ?? clamp(time, start, end));
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @param {number} way */
    const sideways = (way) =>
      event.shiftKey ? this.#look(this.#left + (way * this.#span) / 4, this.#cursor) : this.#jump(way);
    /** @param {number} way */
    const select = (way) => {
      this.#selected = clamp(this.#selected + way, 0, this.#signals.length - 1);
      this.#names.children[this.#selected].scrollIntoView({ block: "nearest" });
      this.#draw();
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      ArrowUp: () => select(-1),
      ArrowDown: () => select(1),
      "+": () => this.#scale(0.5),
      "=": () => this.#scale(0.5),
      "-": () => this.#scale(2),
      Home: () => this.#look(undefined, undefined),
      Enter: () => this.#explain(this.#selected),
      Delete: () => this.toggle(this.#signals[this.#selected]),
    };
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
  }
}
