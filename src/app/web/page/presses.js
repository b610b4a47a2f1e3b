// The one place that decides whether a press counts, and the queue in which those that do wait.

import { Refusal } from "./api.js";
import { canCopy, isPersonsTurn } from "./facts.js";
import { revealGame } from "./render.js";
import { state, update } from "./state.js";
import { catchUp } from "./tab.js";

/** @import { Move } from "./api.js" */

/**
 * A press of a square, of Undo, of a button that copies, of one that puts another game on the
 * board and scrolls to it, or of any other control.
 * @typedef {{on: "square", move: Move} | {on: "undo", clicks: number} | {on: "copy" | "start" | "other"}} Press
 */

/** A press that has waited this long is worth a word. */
const SLOW_MS = 400;

/** Longer than the pause between the two taps of a double tap. */
const DOUBLE_TAP_MS = 600;

/**
 * Whether the person meant this press.
 * @param {Press} press
 */
export function counts(press) {
  if (!state.game.id) return false;
  switch (press.on) {
    case "square": {
      // A move is meant for the board in sight, and a press that still waits may change that board.
      const isTaken = state.game.moves.some((move) => String(move) === String(press.move));
      return !state.waiting && isPersonsTurn(state) && !isTaken;
    }
    case "undo":
      // A double click is one press.
      return press.clicks !== 2;
    case "copy":
      return canCopy(state);
    default:
      return true;
  }
}

/** @type {{x: number, y: number} | null} Where the latest click was, unless a key made it. */
let lastTap = null;
addEventListener("click", ({ detail, x, y }) => (lastTap = detail ? { x, y } : null), { capture: true });

/**
 * Carries out a press, if it counts.
 *
 * A start scrolls the page, which brings a square or another control under the finger. So the spot
 * is shielded until a second tap can no longer be part of a double tap. A second Enter needs no
 * shield, since the page never gives the focus to a square.
 * @param {Press} press
 * @param {() => Promise<void>} action
 */
export async function handle(press, action) {
  if (!counts(press)) return;
  const shield = press.on === "start" ? lastTap : null;
  if (shield) update({ shield });
  await waitFor(() => {
    update({ error: "", unplayable: null, notice: "" });
    return action();
  });
  if (press.on === "start") revealGame(state);
  if (shield) setTimeout(() => state.shield === shield && update({ shield: null }), DOUBLE_TAP_MS);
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
