// A game as an address, and back.

import * as api from "./api.js";
import * as setup from "./setup.js";

/** @import { Paste, Ruling, Score, Seats } from "./api.js" */

/**
 * An address that holds the whole game, and opens at this position.
 * @param {Score} score
 * @param {Record<string, string>} [more]
 */
export function write({ board: { rows, cols, k }, moves, later, made_up, swapped }, more = {}) {
  const rest = new URLSearchParams({
    board: `${rows}x${cols}`,
    k: String(k),
    ...(later.length && { at: String(moves.length) }),
    ...(made_up && { made_up: String(made_up) }),
    ...(swapped && { swapped: "on" }),
    ...more,
  });
  return `${location.origin}/?moves=${JSON.stringify([...moves, ...later])}&${rest}`;
}

/**
 * The games that an address holds.
 * @param {URLSearchParams} query
 * @returns {Promise<Paste>}
 */
export async function read(query) {
  /** @type {(name: string) => number | undefined} */
  const count = (name) => {
    const text = query.get(name);
    if (text === null) return undefined;
    if (/^\d{1,9}$/.test(text)) return Number(text);
    throw new api.Refusal("unreadable", `In the link, “${name}” must be a whole number.`);
  };
  const [rows, cols = rows] = (query.get("board") ?? "3").split(/x(.*)/i, 2).map(Number);
  const board = setup.board([rows, cols, count("k") ?? Math.min(rows, cols)], "In the link's board, ");
  const [at, made_up] = [count("at") ?? Infinity, count("made_up")];

  const paste = await api.read(query.get("moves") ?? "[]", board, false);
  for (const game of paste.games) {
    game.later.unshift(...game.moves.splice(at));
    game.made_up ||= made_up ?? 0;
    game.swapped ||= query.has("swapped");
  }
  return paste;
}

/**
 * The seats that an address asks for. If it names none, whoever follows it moves next, against the
 * bot; but a game that is over or stepped back is nobody's.
 * @param {URLSearchParams} query
 * @param {Score & Ruling} [game]
 * @returns {Seats}
 */
export function seats(query, game) {
  /** @type {(select: HTMLSelectElement) => string | undefined} */
  const asked = ({ id, options }) => [...options].find(({ value }) => value === query.get(id))?.value;
  const usual = !game ? "B" : game.verdict !== "Pending" || game.later.length ? "none" : game.moves.length % 2 ? "A" : "B";
  const bot = asked(setup.bot) ?? usual;
  return { bot: bot === "A" || bot === "B" ? bot : null, level: asked(setup.level) ?? "perfect" };
}
