// A serial terminal. Type a line and send it, or click the screen and send each key as it is pressed.

import { html, nameField, setText } from "../dom.js";
import { isPicture } from "./kinds.js";

/** @typedef {{ text: string, baud: number, problem: string | null, likely_baud: number | null }} View */

const RATES = [1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600];
/** @type {Record<string, string>} */
const ENDINGS = { LF: "\n", CR: "\r", "CR LF": "\r\n", "No ending": "" };
const HEX = "Hex bytes";
/** So that it fits one message, whatever the characters. */
const LONGEST_TEXT = 1000;
/** @type {Record<string, string>} */
const KEYS = {
  Enter: "\r",
  Backspace: "\b",
  Escape: "\x1b",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};

/** @param {string} text */
const utf8 = (text) => [...new TextEncoder().encode(text.slice(0, LONGEST_TEXT + 2))];

/** @param {(bytes: number[]) => void} send */
function drawScreen(send) {
  const screen = html("pre", {
    role: "textbox",
    tabindex: 0,
    "aria-multiline": "true",
    "aria-label": "Received text. Keys pressed here are sent at once",
  });
  screen.addEventListener("keydown", (event) => {
    const text = KEYS[event.key] ?? (event.key.length === 1 ? event.key : "");
    if (!text || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    send(utf8(text));
  });
  screen.addEventListener("paste", (event) => send(utf8(event.clipboardData?.getData("text") ?? "")));
  return screen;
}

/** @param {(bytes: number[]) => void} send */
function drawLine(send) {
  const line = nameField({
    "aria-label": "Text to send",
    placeholder: "Text to send",
    maxlength: LONGEST_TEXT,
  });
  const names = [...Object.keys(ENDINGS), HEX];
  const ending = html("select", { "aria-label": "Line ending" }, ...names.map((name) => new Option(name)));
  ending.onchange = () => {
    const isHex = ending.value === HEX;
    line.pattern = isHex ? String.raw`\s*([0-9A-Fa-f]{2}\s*)+` : ".*";
    line.placeholder = line.title = isHex ? "Bytes to send, such as A5 01" : "Text to send";
  };
  const form = html("form", {}, line, ending, html("button", {}, "Send"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const pairs = line.value.match(/\S\S/g) ?? [];
    send(
      ending.value === HEX
        ? pairs.map((pair) => parseInt(pair, 16))
        : utf8(line.value + ENDINGS[ending.value]),
    );
    line.value = "";
  };
  return form;
}

/** @type {import("./kinds.js").Kind["draw"]} */
export function draw(part, hands, parts) {
  /** @param {import("../protocol.js").Typing} typing */
  const type = (typing) => hands.send({ type: "terminal", part: parts.indexOf(part), typing });
  /** @param {number[]} bytes */
  const send = (bytes) => type({ do: "send", bytes });
  const screen = drawScreen(send);
  const rate = html("select", { class: "baud", "aria-label": "Baud rate" });
  rate.onchange = () => type({ do: "baud", rate: Number(rate.value) });
  const clear = html("button", { onclick: () => type({ do: "clear" }) }, "Clear");
  const share = html("button", { title: "Let any program use this port" }, "Pseudo-terminal");
  share.onclick = () => type({ do: "share" });
  const [path, latest, problem, mend] = [html("code"), html("samp"), html("span"), html("button")];
  const trouble = html("p", { class: "trouble", role: "status" }, problem, mend);
  const isFirst = parts.find((other) => other.kind === part.kind) === part;
  const tools = html("div", { class: "tools" }, rate, clear, isFirst && share, isFirst && path);
  const node = html(
    "details",
    { class: "terminal", "aria-label": "Serial terminal" },
    html("summary", {}, html("b", {}, isFirst ? "Serial" : part.name), latest),
    html("div", { class: "inside" }, screen, trouble, drawLine(send), tools),
  );
  // What is typed here is not for the board's own keys.
  node.addEventListener("keydown", (event) => event.stopPropagation());
  // Beside a screen it is the lesser thing, and starts folded.
  const onDesk = parts.some(isPicture);
  node.open = !onDesk;
  node.ontoggle = () => screen.scrollTo(0, screen.scrollHeight);

  let shownBaud = 0;
  return {
    node,
    onDesk,
    /** @type {(view: View, update: import("../protocol.js").Update) => void} */
    show({ text, baud, likely_baud: likely, ...view }, { ports }) {
      if (screen.textContent !== text) {
        const follows = screen.scrollHeight - screen.scrollTop - screen.clientHeight < 24;
        screen.textContent = text;
        if (follows) screen.scrollTo(0, screen.scrollHeight);
      }
      if (baud !== shownBaud) {
        const rates = [...new Set([...RATES, (shownBaud = baud)])].sort((a, b) => a - b);
        rate.replaceChildren(...rates.map((each) => new Option(`${each} baud`, String(each))));
        rate.value = String(baud);
      }
      const reason = view.problem ?? (isFirst ? ports.problem : null);
      setText(latest, reason ?? text.trimEnd().split("\n").at(-1) ?? "");
      setText(problem, reason ?? "");
      trouble.hidden = !reason;
      setText(mend, `Use ${likely}`);
      mend.hidden = !likely;
      mend.onclick = () => type({ do: "baud", rate: likely ?? baud });
      setText(path, ports.pty ?? "");
      share.hidden = Boolean(ports.pty);
    },
  };
}
