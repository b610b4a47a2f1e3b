// The form that asks for a game. The game on the board has its own seats and size, and never reads these.

import { Refusal } from "./api.js";
import { element, say } from "./dom.js";
import { awaitsStart } from "./status.js";

/** @import { Board, Game, Player, Seats } from "./api.js" */

export const bot = element("bot", HTMLSelectElement);
export const level = element("level", HTMLSelectElement);
const sides = ["rows", "cols", "k"].map((id) => element(id, HTMLInputElement));

const MAX_SIDE = 19;

/** @type {Game | undefined} The game that the fields were last filled from. */
let filled;

/** @type {() => Seats} */
export const seats = () => ({ bot: bot.value === "none" ? null : /** @type {Player} */ (bot.value), level: level.value });

/** The rows, columns and marks in a row, as they are typed. */
export const size = () => sides.map((side) => side.valueAsNumber);

/**
 * The board of that size. If there is none, it says why.
 * @param {number[]} size
 * @param {string} [where] Words that say where the size is written.
 * @returns {Board}
 */
export function board([rows, cols, k], where = "") {
  /** @type {(name: string, number: number, most: number) => void} */
  const check = (name, number, most) => {
    if (Number.isInteger(number) && number >= 1 && number <= most) return;
    throw new Refusal("unreadable", `${where}“${name}” must be a whole number from 1 to ${most}.`);
  };
  check("Rows", rows, MAX_SIDE);
  check("Columns", cols, MAX_SIDE);
  check("In a row", k, Math.max(rows, cols));
  return { rows, cols, k };
}

/**
 * Fills in whatever has changed in the game, and offers to start the one that the fields ask for.
 * @param {Game} game
 * @param {boolean} pasted A pasted game's size is left out, or the next paste would be judged on it.
 */
export function draw(game, pasted) {
  const { record } = game;
  const own = [record.board.rows, record.board.cols, record.board.k];
  const other = game.id !== filled?.id;
  if (other && !(pasted && filled)) own.forEach((number, at) => (sides[at].valueAsNumber = number));
  if (other || record.bot !== filled?.record.bot) bot.value = record.bot ?? "none";
  if (other || record.level !== filled?.record.level) level.value = record.level;
  filled = game;

  const [resized, reseated] = [String(size()) !== String(own), seats().bot !== record.bot];
  sides[2].max = String(Math.max(...size().slice(0, 2)) || MAX_SIDE);
  level.disabled = !record.bot && !seats().bot;
  say("seats-text", reseated ? "This game keeps its players. Your choice is for the next." : "");
  say("resize", resized ? "Start on this board" : reseated ? "Start the next game" : "Start the game");
  element("resize", HTMLElement).hidden = !resized && !reseated && !awaitsStart(game);
  element("play-on", HTMLElement).hidden = !reseated || !game.to_move;
}
