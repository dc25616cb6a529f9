// Patterns as text: typed, pasted or dropped in, and copied or saved out.

import { html, setAttribute, setText } from "../dom.js";
import { download } from "../download.js";
import { button, isForAField } from "./controls.js";

/** @import { Act, Format, View } from "./view.js" */

/** It must fit one message to the server. The largest grid in plaintext has 4,860. */
const MOST_BYTES = 15_000;
const TOO_LONG = `This is more than ${MOST_BYTES.toLocaleString("en")} bytes, which no pattern for this grid needs.`;
/** @type {Record<Format, { label: string, file: string }>} */
const FORMATS = {
  rle: { label: "RLE", file: "life.rle" },
  plaintext: { label: "Plaintext", file: "life.cells" },
};

export class TextDrawer {
  opener;
  node;
  #act;
  /** @type {View["export"]} */
  #export = null;
  #input = html("textarea", { "aria-label": "Pattern to place", spellcheck: "false", wrap: "off" });
  #output = html("textarea", { "aria-label": "The grid as text", readonly: "", wrap: "off" });
  #problem = html("p", { class: "refusal", role: "status" });
  #formats;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    this.opener = button("Text", () => act({ do: "export", format: this.#export ? null : "rle" }));
    this.opener.title = "RLE and plaintext, in and out";
    this.#formats = Object.entries(FORMATS).map(([format, { label }]) =>
      button(label, () => act({ do: "export", format: /** @type {Format} */ (format) })),
    );
    const file = html("input", { type: "file", accept: ".rle,.cells,.txt", hidden: "" });
    file.onchange = () => this.#read(file.files?.[0]).then(() => (file.value = ""));
    this.#input.placeholder = "RLE or plaintext. You can also paste or drop a pattern anywhere on the page.";
    const take = button("Pick up", () => this.#take(this.#input.value));
    const open = button("Open a file", () => file.click());
    const copy = button("Copy", () => navigator.clipboard.writeText(this.#output.value));
    const save = button("Save", () => this.#save());
    this.node = html(
      "div",
      { class: "drawer", hidden: "" },
      html("div", {}, this.#input, html("div", { class: "row" }, take, open, file)),
      html("div", {}, this.#output, html("div", { class: "row" }, ...this.#formats, copy, save)),
      this.#problem,
    );
    // What is typed here is no shortcut.
    this.node.addEventListener("keydown", (event) => event.stopPropagation());

    addEventListener("paste", (event) => {
      if (!isForAField(event)) this.#take(event.clipboardData?.getData("text") ?? "");
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#read(event.dataTransfer.files[0]);
    });
  }

  /** @param {View} view */
  show(view) {
    this.#export = view.export;
    this.node.hidden = !view.export;
    setAttribute(this.opener, "aria-pressed", Boolean(view.export));
    const [format, text] = view.export ?? [];
    if (this.#output.value !== text) this.#output.value = text ?? "";
    Object.keys(FORMATS).forEach((each, index) =>
      setAttribute(this.#formats[index], "aria-pressed", each === format),
    );
  }

  /** @param {File | undefined} file */
  async #read(file) {
    if (!file) return;
    // Unlike `file.text()`, this goes by a byte order mark, and so reads UTF-16.
    const reader = new FileReader();
    reader.readAsText(file.slice(0, 2 * MOST_BYTES));
    await new Promise((resolve) => (reader.onloadend = resolve));
    this.#take(String(reader.result ?? ""));
  }

  /** @param {string} text */
  #take(text) {
    const isTooLong = new Blob([JSON.stringify(text)]).size > MOST_BYTES;
    setText(this.#problem, isTooLong ? TOO_LONG : "");
    if (!isTooLong) return this.#act({ do: "import", text });
    this.#act({ do: "grid", open: true });
    this.#act({ do: "export", format: this.#export?.[0] ?? "rle" });
  }

  #save() {
    if (!this.#export) return;
    const [format, text] = this.#export;
    download(new Blob([text], { type: "application/octet-stream" }), FORMATS[format].file);
  }
}
