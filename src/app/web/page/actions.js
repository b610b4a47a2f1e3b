// What each press does. `presses.js` runs these one at a time, on the game as it then stands.

import * as api from "./api.js";
import { allMoves, chosenSeats, chosenSize, isBranch, scoreOf, undoTarget, visitOf } from "./facts.js";
import { readPaste } from "./reading.js";
import { state, update } from "./state.js";
import { accept, goTo } from "./tab.js";

/** @import { Game, GameRecord, Move, Paste, Player } from "./api.js" */
/** @import { Visit } from "./state.js" */

/** @type {(how: "moves" | "seek" | "seats", body: object) => Promise<void>} */
const change = async (how, body) => accept(await api.change(state.game, how, body));

/** @type {(record: Partial<GameRecord>, previous?: Visit) => Promise<void>} */
const start = async (record, previous) => goTo({ game: await api.create(record), previous });

/**
 * @param {Move} move
 * @param {Game} seen The game as it was shown when the square was pressed.
 */
export async function play(move, seen) {
  await (state.game.record.pasted ? playOn(null) : seatBot(chosenSeats(state.form).bot));
  const { moves, to_move, record } = state.game;
  if (String(moves) === String(seen.moves) && to_move !== record.bot) await change("moves", { move });
  else update({ notice: "Another tab changed the game, so your move was not played." });
}

/** @param {(game: Game) => number} target How many moves are to stand. */
export async function seek(target) {
  const { game } = state;
  const [to, played] = [target(game), game.moves.length];
  if (to >= 0 && to !== played && to <= played + game.undone) await change("seek", { to });
}

/** Undoing the move that made a branch returns to the pasted game. */
export function undo() {
  const { game, previous } = state;
  const endsBranch = isBranch(state) && !game.record.bot && undoTarget(game) === previous?.game.moves.length;
  return endsBranch ? returnTo(previous) : seek(undoTarget);
}

/**
 * Gives an empty board that opponent. Moves that were stepped back keep their players, in the game
 * that Back returns to.
 * @param {Player | null} bot
 */
export async function seatBot(bot) {
  const { board, moves, later, level, pasted, bot: seated } = state.game.record;
  if (moves.length || pasted || bot === seated) return;
  await (later.length ? start({ board, bot, level }, state.previous) : change("seats", { bot, level }));
}

/** @type {(level: string) => Promise<void>} */
export const setLevel = (level) => change("seats", { bot: state.game.record.bot, level });

export const newGame = () => start({ board: chosenSize(state.form), ...chosenSeats(state.form), started: true });

/** @param {Player | null} bot The opponent in a new game, which goes on from this position. */
export function playOn(bot) {
  const { record } = state.game;
  const previous = record.pasted ? visitOf(state) : state.previous;
  return start({ ...scoreOf(record), later: [], bot, level: record.level, started: true }, previous);
}

/** Puts the first game of the paste box on the board, unless nothing of it can be played. */
export async function judge() {
  const paste = await readPaste(state.form);
  const [first] = paste.games;
  const previous = state.origin || allMoves(state.game.record).length ? visitOf(state) : undefined;
  if (paste.total === 1 && first.message && !first.moves.length) update({ unplayable: first });
  else await showPasted(paste, 0, previous);
}

/** @type {(paste: Paste, index: number, previous?: Visit) => Promise<void>} */
export async function showPasted(paste, index, previous) {
  const game = await api.create({ ...scoreOf(paste.games[index]), level: state.form.level, pasted: true });
  await goTo({ game, origin: { paste, index }, previous });
}

/** @type {(visit: Visit) => Promise<void>} */
export const returnTo = async (visit) => goTo({ ...visit, game: await api.restore(visit.game.id, visit.game.record) });

/** @param {Game} left The game that the browser's Back or Forward has left. */
export async function leadOtherTabs(left) {
  accept(await api.enter(state.game.id, left.id));
}
