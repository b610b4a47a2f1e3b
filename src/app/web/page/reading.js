// From what a person typed, pasted or followed, to games. The server reads the moves themselves.

import * as api from "./api.js";
import { allMoves, chosenSize } from "./facts.js";
import { CLASSIC } from "./state.js";

/** @import { Board, Paste, PastedGame, Score, Seats } from "./api.js" */
/** @import { Form } from "./state.js" */

const MAX_SIDE = 19;
const LEVELS = ["easy", "medium", "perfect"];

/** LeetCode 1275 gives its examples so, and they are all on 3x3. */
const LEETCODE_EXAMPLE = /\bInput\W*moves\s*=/i;

/** A game link's query, amid any text. The host may be any that runs `ttt serve`. */
const GAME_QUERY = new RegExp([
  /\?(?<!\w\/[\w.-]+\/?\?)/, // There is no path.
  /(\w+=[\w%-]*&)*/,
  /moves=([^&#?\n]*(?=&)|[^/\n]*\d(\]|%5D){2}|[^#\n]*)/, // Up to the next part, or `]]`, or the line's end.
  /(&\w+=?[\w%-]*)*/,
].map((part) => part.source).join(""));

/** An address in a case file or a comment is not the paste's game. */
const CASES_AND_COMMENTS = /\{[^]*|(^|\s)(#|\/\/)\D.*/g;

/** @type {(message: string) => api.Refusal} */
const unreadable = (message) => new api.Refusal("unreadable", message);

/**
 * Gives the board back if it can be played on, and otherwise says why not.
 * @param {Board} board
 * @param {string} [where] Words that say where the size is written.
 */
function checkedBoard(board, where = "") {
  /** @type {(name: string, number: number, most: number) => void} */
  const check = (name, number, most) => {
    if (Number.isInteger(number) && number >= 1 && number <= most) return;
    throw unreadable(`${where}“${name}” must be a whole number from 1 to ${most}.`);
  };
  check("Rows", board.rows, MAX_SIDE);
  check("Columns", board.cols, MAX_SIDE);
  check("In a row", board.k, Math.max(board.rows, board.cols));
  return board;
}

/**
 * The games in the paste box.
 * @param {Form} form
 * @returns {Promise<Paste>}
 */
export async function readPaste(form) {
  const text = form.text.replace(CASES_AND_COMMENTS, "").trim();
  const query = text.match(GAME_QUERY)?.[0];
  if (query) return readLink(new URLSearchParams(query));
  if (/^\S*\?[\w-]+=.*$/.test(text)) throw unreadable("This address is not a link to a game. One from “Copy link” has “/?moves=” in it.");
  const board = LEETCODE_EXAMPLE.test(form.text) ? CLASSIC : checkedBoard(chosenSize(form));
  return api.read(form.text, board, form.squares);
}

/**
 * An address that holds the whole game, and opens at this position. `readLink` reads it back.
 * @param {Score} score
 * @param {Record<string, string>} [more]
 */
export function linkTo(score, more = {}) {
  const { board, moves, later, made_up, swapped } = score;
  const rest = new URLSearchParams({
    board: `${board.rows}x${board.cols}`,
    k: String(board.k),
    ...(later.length && { at: String(moves.length) }),
    ...(made_up && { made_up: String(made_up) }),
    ...(swapped && { swapped: "on" }),
    ...more,
  });
  return `${location.origin}/?moves=${encodeURI(JSON.stringify(allMoves(score)))}&${rest}`;
}

/**
 * The games that a link holds.
 * @param {URLSearchParams} query
 * @returns {Promise<Paste>}
 */
export async function readLink(query) {
  const [rows, cols = rows] = (query.get("board") ?? "3").split(/x(.*)/i, 2).map(Number);
  const board = checkedBoard({ rows, cols, k: countIn(query, "k") ?? Math.min(rows, cols) }, "In the link's board, ");
  const standing = countIn(query, "at") ?? Infinity;
  const madeUp = countIn(query, "made_up") ?? 0;

  const paste = await api.read(query.get("moves") ?? "[]", board, false);
  for (const game of paste.games) {
    game.later.unshift(...game.moves.splice(standing));
    game.made_up ||= madeUp;
    game.swapped ||= isOn(query, "swapped");
  }
  return paste;
}

/** @type {(query: URLSearchParams, name: string) => boolean} */
export const isOn = (query, name) => !["off", "no", "false", "0"].includes(query.get(name) ?? "off");

/** @type {(query: URLSearchParams, name: string) => number | undefined} */
function countIn(query, name) {
  const text = query.get(name);
  if (text === null) return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw unreadable(`In the link, “${name}” must be a whole number.`);
}

/**
 * The seats that a link asks for.
 * @param {URLSearchParams} query
 * @param {PastedGame} [game]
 * @returns {Seats}
 */
export function linkedSeats(query, game) {
  const level = LEVELS.find((level) => level === query.get("level")) ?? "perfect";
  const bot = query.get("bot");
  if (bot === "A" || bot === "B") return { bot, level };
  // A game that is over or stepped back is for looking at. In any other, the visitor moves next.
  const isForLookingAt = game && (game.verdict !== "Pending" || game.later.length > 0);
  if (bot === "none" || isForLookingAt) return { bot: null, level };
  return { bot: game && game.moves.length % 2 ? "A" : "B", level };
}
