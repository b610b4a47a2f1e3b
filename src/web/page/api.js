// The server's routes, and the shapes of their answers.

/**
 * @typedef {"A" | "B"} Player
 * @typedef {Player | "Draw"} Value
 * @typedef {[row: number, col: number]} Move
 * @typedef {{rows: number, cols: number, k?: number}} Board
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {Required<Board>} board
 * @property {Move[]} moves
 * @property {Value | "Pending"} verdict
 * @property {Player | null} to_move
 * @property {Move[] | null} line
 * @property {number} undone
 * @property {number} revision
 * @property {boolean} [perfect] After a bot's move, whether it is proven best.
 *
 * @typedef {object} Analysis
 * @property {number} revision
 * @property {Value | null} value
 * @property {{move: Move, value: Value | null, plies: number | null}[]} moves
 * @property {{number: number, move: Move, before: Value, after: Value}[]} changes
 * @property {number} unjudged
 *
 * @typedef {{revision: number, tips: string[]}} Tips
 * @typedef {{board: Board, moves: Move[], verdict: string, message: string | null}} Pasted
 */

export const MARKS = { A: "X", B: "O" };

/** The server said no, or with the kind `gone`, said nothing. */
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

const PATIENCE_MS = 10_000;

/**
 * A GET, or with a body a POST. Gives the text of the answer.
 * @param {string} route
 * @param {object} [body]
 */
async function request(route, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const [ok, text] = await fetch(`/api/${route}`, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(async (response) => /** @type {const} */ ([response.ok, await response.text()]))
    .catch(() => {
      throw new Refusal("gone", "The server is gone. Start `ttt serve` again, and the game will go on.");
    });
  if (ok) return text;
  const { kind, message } = JSON.parse(text).error;
  throw new Refusal(kind, message);
}

/** @type {(route: string, body?: object) => Promise<any>} */
const json = async (route, body) => JSON.parse(await request(route, body));

/** @type {(board: Board, moves: Move[]) => Promise<Game>} */
export const create = (board, moves) => json("games", { board, moves });

/** @type {(id: string) => Promise<Game>} */
export const get = (id) => json(`games/${encodeURIComponent(id)}`);

/**
 * Changes `game`, if it still stands as this page last saw it.
 * @type {(game: Game, how: "moves" | "seek" | "bot", body: object) => Promise<Game>}
 */
export const change = ({ id, moves, revision }, how, body) =>
  json(`games/${id}/${how}`, { ...body, after: moves.length, revision });

/** @type {(game: Game) => Promise<Analysis>} */
export const analysis = ({ id }) => json(`games/${id}/analysis`);

/** @type {(game: Game) => Promise<Tips>} */
export const tips = ({ id }) => json(`games/${id}/tips`);

/** @type {(game: Game) => Promise<string>} */
export const caseFile = ({ id }) => request(`games/${id}/case`);

/** @type {(text: string, board: Board, squares: boolean) => Promise<{games: Pasted[], total: number}>} */
export const read = (text, board, squares) => json("read", { text, board, squares });
