// The one place that decides whether a press counts, and the queue in which those that do wait.

import { Refusal } from "./api.js";
import { revealGame } from "./render.js";
import { state, update } from "./state.js";
import { catchUp } from "./tab.js";

/** @typedef {"square" | "undo" | "start" | "other"} Press A start shows another game and scrolls to it. */

/** A press that has waited this long is worth a word. */
const SLOW_MS = 400;

/** A second press this soon and this near is part of the first. Others, such as ‹ and ›, may repeat. */
const DOUBLE_PRESS_MS = 500;
const DRIFT_PX = { square: 12, undo: 48, start: 48, other: 0 };

/** @type {MouseEvent} The latest click. A key on a button makes one too, with no position or `detail`. */
let click;

/** @type {{click: MouseEvent, drift: number} | null} The press that a second one would repeat. */
let first = null;

/** @param {MouseEvent} event It is stopped if it repeats a press, whatever has scrolled under it. */
function stopRepeat(event) {
  click = event;
  if (!first || event.timeStamp - first.click.timeStamp > DOUBLE_PRESS_MS) return;
  const isNear = event.detail && Math.hypot(event.x - first.click.x, event.y - first.click.y) <= first.drift;
  if (!isNear && event.target !== first.click.target) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("mousedown", stopRepeat, { capture: true });
addEventListener("click", stopRepeat, { capture: true });
addEventListener("input", () => (first = null));

/**
 * Carries out a press, if it counts.
 * @param {Press} press
 * @param {() => Promise<void>} action
 */
export async function handle(press, action) {
  // A move or an Undo is meant for the board in sight, which a press that still waits may change.
  if (!state.game.id || (state.waiting && ["square", "undo"].includes(press))) return;
  const drift = DRIFT_PX[press];
  first = drift ? { click, drift } : null;
  await waitFor(() => {
    update({ error: "", unplayable: null, notice: "" });
    return action();
  });
  if (press === "start") revealGame(state);
}

/**
 * Queues work that the person is waiting for, and has the page say so if it takes long.
 * @param {() => Promise<void>} work
 */
export async function waitFor(work) {
  update({ waiting: state.waiting + 1 });
  const timer = setTimeout(() => update({ slow: true }), SLOW_MS);
  await enqueue(work);
  clearTimeout(timer);
  update({ waiting: state.waiting - 1, slow: state.slow && state.waiting > 1 });
}

let queue = Promise.resolve();

/** @param {() => Promise<void>} work It is done after all that was queued before it. */
export function enqueue(work) {
  queue = queue.then(() => withRetry(work)).catch(report);
  return queue;
}

/**
 * Tries once more if the bot or another tab got there first, or the server has lost the game.
 * @param {() => Promise<void>} work
 */
async function withRetry(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal && ["stale", "not_found"].includes(error.kind))) throw error;
    await catchUp();
    await work();
  }
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Refusal)) reportError(error);
  // A server that is gone has a banner of its own.
  else if (error.kind !== "gone") update({ error: error.message });
}
