// What the panel is shown and what it asks for. The other ends are view.rs and action.rs in crates/life/src/panel.

/** @typedef {{ width: number, height: number, cells: [number, number][] }} Pattern */
/** @typedef {"rle" | "plaintext"} Format */

/**
 * @typedef {object} View
 * @property {boolean} exited
 * @property {boolean} deaf whether the board has stopped answering
 * @property {boolean} led
 * @property {boolean} fast
 * @property {boolean} paused
 * @property {{ generation: number, population: number, width: number, height: number, wrap: boolean } | null} counts
 * @property {number[]} history of the population
 * @property {boolean} sending
 * @property {boolean} editing
 * @property {string[] | null} rows with `O` for a live cell, once they have been read
 * @property {Pattern | null} held the pattern that a click places
 * @property {number | null} preset which one that is
 * @property {boolean} can_undo
 * @property {[Format, string] | null} export
 * @property {string | null} refusal
 * @property {{ sizes: [number, number][], presets: [string, string, Pattern][] }} choices
 */

/**
 * @typedef {{ do: "exit" | "return" | "clear" | "soup" | "load" | "turn" | "mirror" | "undo" }
 *   | { do: "led" | "wrap" | "fast", on: boolean }
 *   | { do: "size", width: number, height: number }
 *   | { do: "grid", open: boolean }
 *   | { do: "step", count: number }
 *   | { do: "pick", preset: number | null }
 *   | { do: "import", text: string }
 *   | { do: "export", format: Format | null }
 *   | { do: "click" | "drag", x: number, y: number }} Action
 */

/** @typedef {(action: Action) => void} Act */

export {};
