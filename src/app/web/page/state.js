// The one state of the page. All that the page shows follows from it, and only `update` changes it.

/** @import { Analysis, Game, Paste, PastedGame } from "./api.js" */

/**
 * What the controls hold, each under the id of its control. The game on the board has its own size
 * and players, so the form may hold others, for the next game.
 * @typedef {object} Form
 * @property {string} bot The bot's side, `A` or `B`, or `none`.
 * @property {string} level
 * @property {string} rows
 * @property {string} cols
 * @property {string} k
 * @property {boolean} analysis
 * @property {boolean} tips
 * @property {string} text The paste box.
 * @property {boolean} squares
 */

/**
 * A game, and how the tab came to it. Each paste, and each branch from one, links to the visit before.
 * @typedef {object} Visit
 * @property {Game} game The latest copy of the game. The server has the true one.
 * @property {{paste: Paste, index: number}} [origin] Which game of which paste it is.
 * @property {Visit} [previous]
 */

/**
 * @typedef {Visit & Page} State
 * @typedef {object} Page
 * @property {Form} form
 *
 * @property {string} error Why the last press could not be carried out.
 * @property {PastedGame | null} unplayable An invalid paste with no legal move to put on the board.
 * @property {string} notice Something that happened without the person asking.
 * @property {{text: string, onClipboard: boolean} | null} copy The last link or case file copied.
 *
 * @property {{position: string, found: Analysis} | null} analysis
 * @property {{position: string, found: string[]} | null} tips
 *
 * @property {number} waiting How many presses are not yet carried out.
 * @property {boolean} slow Whether a press has waited long enough for the page to say so.
 * @property {"answering" | "silent" | "gone"} server
 */

/** @type {Game["board"]} */
export const CLASSIC = { rows: 3, cols: 3, k: 3 };

/** @type {Game} It stands in, with no id, until the server has given a game. */
const NO_GAME = {
  id: "",
  record: { board: CLASSIC, moves: [], later: [], made_up: 0, swapped: false, bot: "B", level: "perfect", started: false, guessed: false, pasted: false },
  board: CLASSIC,
  moves: [],
  verdict: "Pending",
  to_move: "A",
  line: null,
  undone: 0,
  revision: 0,
  whole: { verdict: "Pending", message: null, case: "" },
  next: null,
};

/** @type {Readonly<State>} */
export const state = {
  game: NO_GAME,
  form: { bot: "B", level: "perfect", rows: "3", cols: "3", k: "3", analysis: false, tips: false, text: "", squares: false },
  error: "",
  unplayable: null,
  notice: "",
  copy: null,
  analysis: null,
  tips: null,
  waiting: 0,
  slow: false,
  server: "answering",
};

/** @type {((state: State) => void)[]} */
const watchers = [];

/** @param {(state: State) => void} watcher It is called after every update. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher(state);
}

/** @param {Partial<Form>} fields */
export function updateForm(fields) {
  update({ form: { ...state.form, ...fields } });
}
