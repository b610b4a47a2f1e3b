// Games in and out: the paste box, the verdict on what was pasted, and copies.

import * as api from "./api.js";
import { element, say } from "./dom.js";
import * as link from "./link.js";
import * as setup from "./setup.js";

/** @import { Board, Game, Paste, Ruling, Score } from "./api.js" */

export const text = element("text", HTMLTextAreaElement);
export const which = element("which", HTMLSelectElement);
const copied = element("copied", HTMLTextAreaElement);

/** @type {Map<string, {paste: Paste, at: number}>} Where each pasted game came from, by its id. */
export const origins = new Map();

/** LeetCode 1275 gives its examples so, and they are all on 3x3. */
const LEETCODE = /\bInput\W*moves\s*=/i;

/** @type {Record<string, string>} What the page has in place of the flags that the reader's hints name. */
const CONTROLS = { "--squares": "the “Square numbers” option", "--board": "the Game form" };

/** The games in the paste box. */
export async function read() {
  const address = text.value.match(/^\s*https?:\/\/[^\s?]+\?([^\s#]*)\S*\s*$/);
  if (address) return link.read(new URLSearchParams(address[1]));
  const board = setup.board(LEETCODE.test(text.value) ? [3, 3, 3] : setup.size());
  return api.read(text.value, board, element("squares", HTMLInputElement).checked);
}

/** @type {(game: Score) => Score} Its moves and board, and nothing else. */
export const score = ({ board, moves, later, made_up, swapped }) => ({ board, moves, later, made_up, swapped });

/** @type {(board: Board) => string} */
const named = ({ rows, cols, k }) => `${rows}x${cols} with ${k} in a row`;

/**
 * A verdict in words, with its board and whatever else it takes to read it rightly.
 * @param {Score} score
 * @param {Ruling} ruling
 */
export function verdict({ board, moves, later, made_up, swapped }, { verdict, message }) {
  const winner = verdict === "A" || verdict === "B" ? verdict : null;
  const name = message ? "Invalid" : winner && swapped ? { A: "B", B: "A" }[winner] : verdict;
  return [
    `Verdict: ${name}${winner ? `, who plays ${api.MARKS[winner]}` : ""}, on ${named(board)}.`,
    !message && later.length > 0 && "That is after the last move; the board is stepped back.",
    swapped && "B, who is player 2, moves first and so plays X. A case file always calls the first player A.",
    made_up > 0 && `It came as a board, so the order of moves is made up, as far as move ${made_up}.`,
    message,
    message && !moves.length && !later.length && "No game leads to it, so it is not drawn.",
  ].filter(Boolean).join("\n");
}

/**
 * @param {string} words
 * @param {boolean} bad
 */
function rule(words, bad) {
  // An excerpt and the caret under it are indented, and must not wrap.
  const lines = words.split("\n").filter(Boolean).map((line) =>
    Object.assign(document.createElement("div"), line.startsWith(" ")
      ? { textContent: line, className: "excerpt" }
      : { textContent: line.replace(/--\w+/g, (flag) => CONTROLS[flag] ?? flag) }));
  const ruling = element("ruling", HTMLElement);
  if (ruling.textContent !== lines.map((line) => line.textContent).join("")) ruling.replaceChildren(...lines);
  ruling.classList.toggle("error", bad);
}

/** @type {(score: Score) => string} */
const allMoves = ({ moves, later }) => String([...moves, ...later]);

/**
 * The pasted game that `game` is, unless someone has played on.
 * @param {Game} game
 */
export function pasted({ id, record }) {
  const origin = origins.get(id);
  const entry = origin?.paste.games[origin.at];
  return entry && allMoves(entry) === allMoves(record) ? entry : undefined;
}

/**
 * @param {Game} game
 * @param {string} complaint Why the last thing asked for could not be done.
 */
export function draw(game, complaint) {
  const { record } = game;
  const [origin, entry] = [origins.get(game.id), pasted(game)];
  // The reader's message is the better one: it has the line, and hints.
  const ruling = { ...game.whole, message: entry?.message ?? game.whole.message };
  const judged = origin || ruling.message || record.made_up || record.swapped;
  rule(complaint || (judged ? verdict(record, ruling) : ""), Boolean(complaint || ruling.message));

  const { paste: { games, total }, at } = origin ?? { paste: { games: [], total: 0 }, at: 0 };
  const options = games.map(({ verdict }, at) => new Option(`${at + 1} of ${total}: ${verdict}`));
  if (which.textContent !== options.map(({ text }) => text).join("")) which.replaceChildren(...options);
  const chosen = entry ? at : -1;
  if (which.selectedIndex !== chosen) which.selectedIndex = chosen;
  element("which-label", HTMLElement).hidden = total < 2;
  say("which-text", [
    entry ? "Game" : `Game (you have played on from game ${at + 1})`,
    total > games.length && `only the first ${games.length} of ${total} are listed`,
  ].filter(Boolean).join(": "));

  element("copied-label", HTMLElement).hidden = ![link.write(record), game.whole.case].includes(copied.value);
}

/**
 * Copies `words`, and shows them too: a browser keeps its clipboard from a page on another machine.
 * @param {string} words
 */
export async function copy(words) {
  copied.value = words;
  element("copied-label", HTMLElement).hidden = false;
  try {
    await navigator.clipboard.writeText(words);
    say("copied-status", "Copied to the clipboard");
  } catch {
    say("copied-status", "Copy it from here");
    copied.select();
  }
}
