// The inspector's own connection, opened when it is first needed. The other end is src/server/inspector/.
// Times are in picoseconds.

/** @typedef {{ hex: string, width: number, signed: boolean, name?: string }} Value */
/** @typedef {{ path: string, label: string, depth: number, kind: string, open: boolean | null, value: Value | null }} Row */
/** @typedef {{ type: "rows", total: number, first: number, rows: Row[] }} Rows */
/** @typedef {[number, Value | null][]} Wave Each value from its time on. None stands for too many to draw. */
/** @typedef {{ type: "waves", from: number, drawn: number[], now: number, history: number[], waves: (Wave | null)[] }} Waves */

/**
 * @typedef {{ kind: "text", text: string, role: string }
 *   | { kind: "value", name: string, label: string | null, value: Value, ask: number | null, decisive: boolean }
 *   | { kind: "remark", text: string, holds: boolean | null }} Piece
 */
/** @typedef {{ path: string, line: number, lines: { number: number, pieces: Piece[] }[] }} Listing */

/**
 * @typedef {object} Step
 * @property {"step"} type
 * @property {number} question
 * @property {string} name
 * @property {Value | null} value
 * @property {string | null} signal the whole word, if it can have a waveform
 * @property {number} time
 * @property {string} says
 * @property {boolean} minor
 * @property {Listing[]} listings
 * @property {{ label: string, value: Value | null, ask: number }[]} chips
 */

/** @typedef {Rows | Waves | Step | { type: "searching", time: number } | { type: "done", trouble: string | null }} Reply */
/** @typedef {"rows" | "waves" | "why"} Topic */

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  /** The newest request on each topic. @type {Map<Topic, { id: number, text: string, hear: (reply: Reply) => void }>} */
  #asked = new Map();
  #count = 0;

  /**
   * Replaces the last request on its topic. The replies end with `done`, unless this is replaced in turn.
   * @param {Topic} type
   * @param {object} request
   * @param {(reply: Reply) => void} hear
   */
  ask(type, request, hear) {
    const id = ++this.#count;
    const text = JSON.stringify({ type, id, ...request });
    this.#asked.set(type, { id, text, hear });
    this.#socket ??= this.#connect();
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #connect() {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}inspect`);
    const close = () => socket.close();
    addEventListener("pagehide", close);
    socket.onopen = () => this.#asked.forEach(({ text }) => socket.send(text));
    socket.onclose = () => {
      removeEventListener("pagehide", close);
      const unanswered = [...this.#asked.values()];
      this.#socket = undefined;
      this.#asked.clear();
      for (const { hear } of unanswered) hear({ type: "done", trouble: "Benchtop cannot be reached." });
    };
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      for (const [topic, { id, hear }] of [...this.#asked]) {
        if (id !== reply.id) continue;
        if (reply.type === "done") this.#asked.delete(topic);
        hear(reply);
      }
    };
    return socket;
  }
}
