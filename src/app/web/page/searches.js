// The bot, the analysis and the tips. They take long, so they run beside the queue of presses, and
// each is called off when its position is left.

import * as api from "./api.js";
import { isBotThinking, positionOf, wants } from "./facts.js";
import { update } from "./state.js";
import { accept } from "./tab.js";

/** @import { State } from "./state.js" */

/** The bot waits this long, so that the person sees their own move first. */
const BOT_PAUSE_MS = 450;

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** One kind of search, which runs for at most one position at a time. */
class Search {
  /** @type {string | null} */
  #position = null;
  #running = new AbortController();

  /**
   * Starts `work`, unless it was started for this position, and calls off the work for any other.
   * Work that was refused starts again at the next call.
   * @param {string | null} position None if no search is wanted.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  runFor(position, work) {
    if (position === this.#position) return;
    this.#running.abort();
    this.#running = new AbortController();
    this.#position = position;
    if (position === null) return;
    const { signal } = this.#running;
    work(signal).catch((error) => {
      if (!(error instanceof api.Refusal)) throw error;
      if (!signal.aborted) this.#position = null;
    });
  }
}

const [bot, analysis, tips] = [new Search(), new Search(), new Search()];

/**
 * Runs the searches that the state calls for, and no others.
 * @param {State} state
 */
export function runSearches(state) {
  const { game } = state;
  const position = positionOf(game);

  // A change of level is a new revision, and starts the bot afresh.
  bot.runFor(isBotThinking(state) ? `${position} ${game.revision}` : null, async (signal) => {
    await pause(BOT_PAUSE_MS);
    accept(await api.change(game, "bot", { level: game.record.level }, signal));
  });
  analysis.runFor(wants(state, "analysis") ? position : null, (signal) =>
    api.study(game, signal, (found) => update({ analysis: { position, found } })));
  tips.runFor(wants(state, "tips") ? position : null, async (signal) =>
    update({ tips: { position, found: await api.tips(game, signal) } }));
}
