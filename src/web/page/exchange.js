// Games in and out: pasted moves, links and case files.

import * as api from "./api.js";
import { element, say } from "./dom.js";

/** @import { Board, Game, Pasted } from "./api.js" */

export const text = element("text", HTMLTextAreaElement);
export const squares = element("squares", HTMLInputElement);
export const which = element("which", HTMLSelectElement);

/** @type {Pasted[]} */
let pasted = [];

/**
 * @param {string} words
 * @param {boolean} [bad]
 */
export function rule(words, bad = false) {
  // An excerpt and the caret under it are indented, and must not wrap.
  const lines = words.split("\n").filter(Boolean).map((line) =>
    Object.assign(document.createElement("div"), { textContent: line, className: line.startsWith(" ") ? "excerpt" : "" }));
  const ruling = element("ruling", HTMLElement);
  ruling.replaceChildren(...lines);
  ruling.classList.toggle("error", bad);
}

/**
 * Has the server read the text, and lists its games. If it cannot, this shows why.
 * @param {Board} board
 */
export async function read(board) {
  const { games, total } = await api.read(text.value, board, squares.checked).catch((error) => {
    if (error.kind === "gone") throw error;
    rule(error.message, true);
    return { games: [], total: 0 };
  });
  pasted = games;
  which.replaceChildren(...games.map(({ verdict }, at) => new Option(`${at + 1} of ${total}: ${verdict}`)));
  element("which-label", HTMLElement).hidden = total < 2;
}

/** Shows the verdict of the pasted game that is chosen, and gives that game, if there is one. */
export function chosen() {
  const game = pasted.at(which.selectedIndex);
  if (!game) return undefined;
  const { verdict, message } = game;
  const mark = verdict === "A" || verdict === "B" ? `, who plays ${api.MARKS[verdict]}` : "";
  rule(`Verdict: ${verdict}${mark}\n${message ?? ""}`, Boolean(message));
  return game;
}

/**
 * An address that opens at this position.
 * @param {Game} game
 * @param {Record<string, string>} [more]
 */
export function link({ board: { rows, cols, k }, moves }, more = {}) {
  const rest = new URLSearchParams({ board: `${rows}x${cols}`, k: String(k), ...more });
  return `${location.origin}/?moves=${JSON.stringify(moves)}&${rest}`;
}

/**
 * The board that an address names, if it is in numbers. The server checks the rest.
 * @param {URLSearchParams} query
 * @returns {Board | undefined}
 */
export function linkedBoard(query) {
  const [rows, cols = rows] = (query.get("board") ?? "3").split("x").map(Number);
  const k = query.has("k") ? Number(query.get("k")) : undefined;
  return [rows, cols, k ?? 0].every((side) => Number.isSafeInteger(side) && side >= 0) ? { rows, cols, k } : undefined;
}

/**
 * Copies `words`, and shows them too: a browser keeps its clipboard from a page on another machine.
 * @param {string} words
 */
export async function copy(words) {
  const box = element("copied", HTMLTextAreaElement);
  box.value = words;
  element("copied-label", HTMLElement).hidden = false;
  try {
    await navigator.clipboard.writeText(words);
    say("copied-status", "Copied to the clipboard");
  } catch {
    say("copied-status", "Copy it from here");
    box.select();
  }
}
