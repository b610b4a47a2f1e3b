// The server's routes, and the shapes of their answers.

import { update } from "./state.js";

/**
 * @typedef {"A" | "B"} Player
 * @typedef {Player | "Draw"} Value
 * @typedef {[row: number, col: number]} Move
 * @typedef {{rows: number, cols: number, k: number}} Board
 * @typedef {{bot: Player | null, level: string}} Seats
 * @typedef {{board: Board, moves: Move[], later: Move[], made_up: number, swapped: boolean}} Score
 * @typedef {Score & Seats & {started: boolean, guessed: boolean, pasted: boolean}} GameRecord
 * @typedef {{verdict: string, message: string | null}} Ruling
 * @typedef {Score & Ruling & {note?: string}} PastedGame
 * @typedef {{games: PastedGame[], total: number}} Paste
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {GameRecord} record All that it takes to make the game again.
 * @property {Board} board
 * @property {Move[]} moves
 * @property {Value | "Pending"} verdict
 * @property {Player | null} to_move
 * @property {Move[] | null} line
 * @property {number} undone
 * @property {number} revision
 * @property {Ruling & {case: string}} whole The game with its later moves.
 * @property {string | null} next The game that a tab has left this one for.
 *
 * @typedef {object} Analysis
 * @property {number} revision
 * @property {Value | null} value
 * @property {{move: Move, value: Value | null, plies: number | null}[]} moves
 * @property {{number: number, move: Move, before: Value, after: Value}[]} changes
 * @property {number} unjudged
 * @property {boolean} done
 */

/** Something cannot be done. The kind is one of the server's, or `gone` if it did not answer. */
export class Refusal extends Error {
  /**
   * @param {string} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

const gone = () => new Refusal("gone", "The server did not answer.");
const stale = () => new Refusal("stale", "The game has changed.");

/** After this long with no answer the server counts as silent, and after this long the request is given up. */
const SILENT_MS = 1500;
const TIMEOUT_MS = 10_000;

/**
 * Gives the server's answer, and notes in the state whether there was one.
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [search] Calls off a search. Only a search may take its time.
 * @returns {Promise<any>}
 */
async function request(method, route, body, search) {
  const watchdog = search ? undefined : setTimeout(() => update({ server: "silent" }), SILENT_MS);
  const signal = search ?? AbortSignal.timeout(TIMEOUT_MS);
  const answer = await fetch(`/api/${route}`, { method, body: JSON.stringify(body), signal })
    .then((response) => response.json())
    .catch(() => null);
  clearTimeout(watchdog);
  if (!signal.aborted) update({ server: answer ? "answering" : "gone" });
  if (!answer) throw gone();
  if (answer.error) throw new Refusal(answer.error.kind, answer.error.message);
  return answer;
}

/** @type {(record: Partial<GameRecord>) => Promise<Game>} */
export const create = (record) => request("POST", "games", record);

/** @type {(id: string) => Promise<Game>} */
export const get = (id) => request("GET", `games/${id}`);

/**
 * The game as the server has it. If that has lost it, or is behind, it takes this `record` first.
 * @type {(id: string, record: Partial<GameRecord>) => Promise<Game>}
 */
export const restore = (id, record) => request("PUT", `games/${id}`, record);

/**
 * Comes to a game, and leads the other tabs there `from` the one before.
 * @type {(id: string, from?: string) => Promise<Game>}
 */
export const enter = (id, from) => request("POST", `games/${id}/enter`, { from });

/**
 * Changes a game, if it still stands as this page last saw it.
 * @type {(game: Game, how: "moves" | "seek" | "seats" | "bot", body: object, search?: AbortSignal) => Promise<Game>}
 */
export const change = ({ id, moves, revision }, how, body, search) =>
  request("POST", `games/${id}/${how}`, { ...body, after: moves.length, revision }, search);

/**
 * The games in `text`. The `board` is for plain moves: a case file that names none is on 3x3.
 * @type {(text: string, board: Board, squares: boolean) => Promise<Paste>}
 */
export const read = (text, board, squares) => request("POST", "read", { text, board, squares, classic_cases: true });

/** @type {(game: Game, search: AbortSignal) => Promise<string[]>} */
export async function tips({ id, revision }, search) {
  const answer = await request("GET", `games/${id}/tips`, undefined, search);
  if (answer.revision !== revision) throw stale();
  return answer.tips;
}

/**
 * Has the position analysed, and lets `hear` know each time that more is proven.
 * @type {(game: Game, search: AbortSignal, hear: (analysis: Analysis) => void) => Promise<void>}
 */
export function study({ id, revision }, search, hear) {
  const source = new EventSource(`/api/games/${id}/study`);
  return new Promise((resolve, reject) => {
    source.onerror = search.onabort = () => reject(gone());
    source.onmessage = ({ data }) => {
      const analysis = JSON.parse(data);
      if (analysis.revision !== revision) return reject(stale());
      hear(analysis);
      if (analysis.done) resolve(undefined);
    };
  }).finally(() => source.close());
}
