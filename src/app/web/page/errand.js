import { Refusal } from "./api.js";

/**
 * Work that goes on in the background for as long as it is wanted, such as a search of one position.
 * @template T
 */
export class Errand {
  /** @type {T | undefined} What the work has found so far. */
  result;
  #key = "";
  #running = new AbortController();

  /**
   * Starts `work`, unless it was started for the same `key`, and calls off any work for another.
   * An empty key wants none. Work that was refused is tried again at the next call.
   * @param {string} key
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  want(key, work) {
    if (key === this.#key) return;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    [this.#key, this.result] = [key, undefined];
    if (!key) return;
    work(signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) this.want("", work);
    });
  }
}
