// What each press does. `presses.js` runs these one at a time, on the game as it then stands.

import * as api from "./api.js";
import { allMoves, chosenSeats, chosenSize, pastedGame, scoreOf } from "./facts.js";
import { checkedBoard, readPaste } from "./reading.js";
import { state, update } from "./state.js";
import { accept, goTo } from "./tab.js";

/** @import { Game, GameRecord, Move, Player } from "./api.js" */
/** @import { Origin } from "./state.js" */

/** @type {(how: "moves" | "seek" | "seats", body: object) => Promise<void>} */
const change = async (how, body) => accept(await api.change(state.game, how, body));

/** @type {(record: Partial<GameRecord>) => Promise<void>} */
const start = async (record) => goTo(await api.create(record), null, true);

/**
 * @param {Move} move
 * @param {Game} seen The game as it was shown when the square was pressed.
 */
export async function play(move, seen) {
  await seatBot(chosenSeats(state.form).bot);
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

/**
 * Gives an empty board that opponent. Moves that were stepped back keep their players, in the game
 * that Back returns to.
 * @param {Player | null} bot
 */
export async function seatBot(bot) {
  const { board, moves, later, level, bot: seated } = state.game.record;
  if (moves.length || bot === seated) return;
  await (later.length ? start({ board, bot, level }) : change("seats", { bot, level }));
}

/** @type {(level: string) => Promise<void>} */
export const setLevel = (level) => change("seats", { bot: state.game.record.bot, level });

export const newGame = () => start({ board: checkedBoard(chosenSize(state.form)), ...chosenSeats(state.form), started: true });

export const playOn = () => start({ ...scoreOf(state.game.record), later: [], ...chosenSeats(state.form), started: true });

/** Puts the first game of the paste box on the board, unless nothing of it can be played. */
export async function judge() {
  const paste = await readPaste(state.form);
  const [first] = paste.games;
  if (paste.total === 1 && first.message && !first.moves.length) update({ unplayable: first });
  else await showPasted({ paste, index: 0, replaced: ownGame() }, true);
}

/** @param {number} index Which game of the paste to show. */
export async function pickPasted(index) {
  // A game that is still as it was pasted stays in the list, so Back need not stop at it.
  if (state.origin) await showPasted({ ...state.origin, index, replaced: ownGame() }, !pastedGame(state));
}

/** The game that the person last played in, however many pastes they have looked at since. */
function ownGame() {
  if (pastedGame(state)) return state.origin?.replaced ?? null;
  return allMoves(state.game.record).length ? state.game : null;
}

/**
 * A pasted game has no bot, since a move of the bot's would change the game that was to be judged.
 * @param {Origin} origin
 * @param {boolean} isWorthKeeping Whether Back is to return to the game that is left.
 */
async function showPasted(origin, isWorthKeeping) {
  const score = scoreOf(origin.paste.games[origin.index]);
  await goTo(await api.create({ ...score, level: state.form.level }), origin, isWorthKeeping);
}

/** Returns to the game that a paste took the place of. */
export async function restoreOwnGame() {
  const replaced = state.origin?.replaced;
  if (replaced) await goTo(await api.restore(replaced.id, replaced.record), null, true);
}

/** @param {Game} left The game that the browser's Back or Forward has left. */
export async function leadOtherTabs(left) {
  accept(await api.enter(state.game.id, left.id));
}

/**
 * Copies `text`, and shows it too: a browser keeps its clipboard from a page on another machine.
 * @param {string} text
 */
export async function copy(text) {
  update({ copy: { text, onClipboard: false } });
  try {
    await navigator.clipboard.writeText(text);
    update({ copy: { text, onClipboard: true } });
  } catch {
    // The page says to copy it by hand.
  }
}
