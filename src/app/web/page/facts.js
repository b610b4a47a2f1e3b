// What follows from the state. These functions only answer questions, and change nothing.

/** @import { Board, Game, PastedGame, Player, Score, Seats } from "./api.js" */
/** @import { Form, State } from "./state.js" */

/** @type {(played: number) => Player} */
export const lastMover = (played) => (played % 2 ? "A" : "B");

/** @type {(game: Score) => Score} Its board and moves, and nothing else. */
export const scoreOf = ({ board, moves, later, made_up, swapped }) => ({ board, moves, later, made_up, swapped });

/** @type {(game: Score) => Score["moves"]} With those that are stepped back or illegal. */
export const allMoves = ({ moves, later }) => [...moves, ...later];

/** @type {(game: Game) => string} A name for the position, which tells it from any other. */
export const positionOf = ({ id, moves, record }) => `${id} ${moves} ${record.made_up}`;

/** @type {(form: Form) => Seats} */
export const chosenSeats = ({ bot, level }) => ({ bot: bot === "A" || bot === "B" ? bot : null, level });

/** @type {(form: Form) => Board} As it is typed, so it may be no board at all. */
export const chosenSize = ({ rows, cols, k }) => ({ rows: Number(rows), cols: Number(cols), k: Number(k) });

/** @type {(one: Board, other: Board) => boolean} */
export const isSameSize = (one, other) => one.rows === other.rows && one.cols === other.cols && one.k === other.k;

/**
 * The side that the bot plays. An empty board takes the form's opponent; a game with moves keeps its own.
 * @type {(state: State) => Player | null}
 */
export const botSide = ({ game, form }) => (game.moves.length ? game.record.bot : chosenSeats(form).bot);

/** @type {(state: State) => boolean} */
export const isPersonsTurn = (state) => state.game.to_move !== null && state.game.to_move !== botSide(state);

/**
 * Whether the bot is to move now. It waits for the start, and while someone steps through the game.
 * @type {(state: State) => boolean}
 */
export function isBotThinking({ game }) {
  const { bot, moves, later, started } = game.record;
  return game.to_move !== null && game.to_move === bot && !later.length && (started || moves.length > 0);
}

/** @type {(state: State) => boolean} Whether the bot is to open, but has not been told to. */
export const awaitsStart = (state) => !state.game.moves.length && botSide(state) === "A" && !isBotThinking(state);

/**
 * Where Undo goes: back one move, or against the bot to the person's last turn. Below 0 if nowhere.
 * @type {(game: Game) => number}
 */
export const undoTarget = ({ moves, record }) => moves.length - (lastMover(moves.length) === record.bot ? 2 : 1);

/**
 * The pasted game that is on the board, unless someone has played on from it.
 * @type {(state: State) => PastedGame | null}
 */
export function pastedGame({ game, origin }) {
  const pasted = origin?.paste.games[origin.index];
  return pasted && String(allMoves(pasted)) === String(allMoves(game.record)) ? pasted : null;
}

/** @type {(pasted: PastedGame) => boolean} Whether it came as a board that no game reaches. */
export const isUnreachable = (pasted) => pasted.message !== null && !allMoves(pasted).length;

/**
 * Whether a link or a case file would hold the game whose verdict is shown.
 * @param {State} state
 */
export function canCopy(state) {
  const pasted = pastedGame(state);
  return !state.unplayable && !(pasted && isUnreachable(pasted));
}

/**
 * Whether that search is wanted: its switch is on, and the bot is not about to change the position.
 * @type {(state: State, search: "analysis" | "tips") => boolean}
 */
export const wants = (state, search) => state.form[search] && state.game.id !== "" && !isBotThinking(state);

/**
 * What that search has found, if it is wanted and is of the position on the board.
 * @template {"analysis" | "tips"} Search
 * @param {State} state
 * @param {Search} search
 * @returns {NonNullable<State[Search]>["found"] | null}
 */
export function foundBy(state, search) {
  const result = state[search];
  return wants(state, search) && result?.position === positionOf(state.game) ? result.found : null;
}
