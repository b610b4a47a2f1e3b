// How the game stands: the words above the board, and the buttons that step through it.

import { MARKS } from "./api.js";
import { element, say } from "./dom.js";

/** @import { Game, Player } from "./api.js" */

export const timeline = element("timeline", HTMLInputElement);

/** @type {(game: Game) => boolean} */
export const isPersonsTurn = ({ to_move, record }) => to_move !== null && to_move !== record.bot;

/**
 * Whether the bot is to move now. It waits for the start, and while someone steps through the game.
 * @type {(game: Game) => boolean}
 */
export const isBotThinking = ({ to_move, record: { bot, moves, later, started } }) =>
  to_move !== null && to_move === bot && !later.length && (started || moves.length > 0);

/** @type {(game: Game) => boolean} */
export const awaitsStart = ({ record: { bot, moves, later, started } }) =>
  bot === "A" && !started && !moves.length && !later.length;

/** @type {(played: number) => Player} */
const lastMover = (played) => (played % 2 ? "A" : "B");

/**
 * Where Undo goes: back one move, or against the bot to the person's last turn. Below 0 if nowhere.
 * @type {(game: Game) => number}
 */
export const undoTarget = ({ moves, record }) => moves.length - (lastMover(moves.length) === record.bot ? 2 : 1);

/** @param {Game} game */
function headline(game) {
  const { verdict, to_move, record: { bot } } = game;
  if (verdict === "Draw") return "It is a draw";
  const player = to_move ?? /** @type {Player} */ (verdict);
  const mark = MARKS[player];
  if (!bot) return to_move ? `${mark} to move` : `${mark} wins`;
  if (player !== bot) return to_move ? `Your move, as ${mark}` : `You win, as ${mark}`;
  if (!to_move) return `The bot wins, as ${mark}`;
  return isBotThinking(game) ? "The bot is thinking…" : `The bot's move, as ${mark}`;
}

/** @param {Game} game */
function detail(game) {
  const { board, moves, undone, record } = game;
  const played = moves.length;
  const last = `Move ${played}${undone ? ` of ${played + undone}` : ""}: ${MARKS[lastMover(played)]} at [${moves.at(-1)}].`;
  return [
    played ? last : `${board.k} in a row wins.`,
    played > 0 && played <= record.made_up && "The order is made up.",
    record.guessed && "The bot could not prove it best.",
    awaitsStart(game) && "Press New game, and the bot will open.",
    undone > 0 && game.to_move === record.bot && "Step on or back to play.",
  ].filter(Boolean).join(" ");
}

/**
 * @param {Game} game
 * @param {boolean} idle Whether all that the person asked for is done.
 */
export function draw(game, idle) {
  const played = game.moves.length;
  say("status", headline(game));
  say("detail", detail(game));
  if (idle) Object.assign(timeline, { max: played + game.undone, value: played });
  element("undo", HTMLElement).ariaDisabled = String(undoTarget(game) < 0);
  element("back", HTMLElement).ariaDisabled = String(played === 0);
  element("forward", HTMLElement).ariaDisabled = String(game.undone === 0);
}
