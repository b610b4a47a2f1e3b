// What follows from the state. These functions only answer questions, and change nothing.

/** @import { Board, Game, Move, PastedGame, Player, Score, Seats } from "./api.js" */
/** @import { Form, State, Visit } from "./state.js" */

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
 * The side that the bot plays. An empty board takes the form's opponent, unless it was pasted.
 * @type {(state: State) => Player | null}
 */
export const botSide = ({ game: { record }, form }) => (record.moves.length || record.pasted ? record.bot : chosenSeats(form).bot);

/** @type {(state: State, move: Move) => boolean} Whether the square is free, and it is a person's turn. */
export function isPlayable(state, [row, col]) {
  const { moves, to_move } = state.game;
  return to_move !== null && to_move !== botSide(state) && !moves.some((move) => move[0] === row && move[1] === col);
}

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

/** @type {(visit: Visit) => Visit} */
export const visitOf = ({ game, origin, previous }) => ({ game, origin, previous });

/** @type {(state: State) => Visit | undefined} An unplayable paste leads back to the game on the board. */
export const wayBack = (state) => (state.unplayable ? visitOf(state) : state.previous);

/** @type {(visit?: Visit) => Visit | undefined} The person's own game, from before all pastes and branches. */
export const ownVisit = (visit) => (visit?.previous || visit?.game.record.pasted ? ownVisit(visit.previous) : visit);

/** @type {(visit: Visit) => boolean} Whether someone played on from a pasted game to make it. */
export const isBranch = ({ game, previous }) => Boolean(previous) && !game.record.pasted;

/** @type {(visit: Visit) => PastedGame | undefined} */
export const pastedGame = ({ origin }) => origin?.paste.games[origin.index];

/** @type {(state: State) => boolean} Whether the paste came as a board that no game reaches. */
export const isUnreachable = (state) => Boolean(pastedGame(state)?.message) && !allMoves(state.game.record).length;

/** @type {(state: State) => boolean} Whether a copy would hold the game whose verdict is shown. */
export const canCopy = (state) => !state.unplayable && !isUnreachable(state);

/**
 * Whether that search is wanted: its switch is on, and the bot is not about to change the position.
 * @type {(state: State, search: "analysis" | "tips") => boolean}
 */
export const wants = (state, search) => state.form[search] && state.game.id !== "" && !isUnreachable(state) && !isBotThinking(state);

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
