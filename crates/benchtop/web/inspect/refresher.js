// Keeps a view up to date with a board that moves, without ever letting requests pile up.

/** At most ten a second, and no more than half of the time. */
const LEAST_REST_MS = 100;

export class Refresher {
  #ask;
  #isBusy = false;
  #isStale = false;
  #timer = 0;

  /** @param {(done: () => void) => void} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** For what the user has just asked for. */
  now() {
    clearTimeout(this.#timer);
    [this.#isBusy, this.#isStale] = [true, false];
    const started = performance.now();
    this.#ask(() => {
      const rested = () => {
        this.#isBusy = false;
        if (this.#isStale) this.now();
      };
      this.#timer = setTimeout(rested, Math.max(LEAST_REST_MS, performance.now() - started));
    });
  }

  soon() {
    if (this.#isBusy) this.#isStale = true;
    else this.now();
  }
}
