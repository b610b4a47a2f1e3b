// The controls around the board, and the words that describe the game.

import { MARKS } from "./api.js";
import { element, say } from "./dom.js";

/** @import { Analysis, Game, Player, Value } from "./api.js" */

export const bot = element("bot", HTMLSelectElement);
export const level = element("level", HTMLSelectElement);
export const analysis = element("analysis", HTMLInputElement);
export const tips = element("tips", HTMLInputElement);
export const timeline = element("timeline", HTMLInputElement);

const sides = ["rows", "cols", "k"].map((id) => element(id, HTMLInputElement));
const resize = element("resize", HTMLButtonElement);

/** The board that the fields ask for. */
export function board() {
  const [rows, cols, k] = sides.map((side) => side.valueAsNumber);
  return { rows, cols, k };
}

/** @param {Game["board"]} board */
export function setBoard({ rows, cols, k }) {
  [rows, cols, k].forEach((number, at) => (sides[at].valueAsNumber = number));
  sides[2].max = String(Math.max(rows, cols));
  resize.hidden = true;
}

for (const side of sides) {
  side.oninput = () => {
    sides[2].max = String(Math.max(board().rows, board().cols));
    resize.hidden = false;
  };
}

/** The settings, as they go in the page's address. */
export const settings = () => ({
  bot: bot.value,
  level: level.value,
  ...(analysis.checked && { analysis: "on" }),
  ...(tips.checked && { tips: "on" }),
});

/** @param {URLSearchParams} query */
export function restore(query) {
  for (const select of [bot, level]) {
    const option = [...select.options].find(({ value }) => value === query.get(select.id));
    if (option) option.selected = true;
  }
  for (const toggle of [analysis, tips]) toggle.checked = query.has(toggle.id);
}

/**
 * Whether the bot is to move. It waits while someone steps through the game.
 * @param {Game} game
 */
export const isBotsTurn = (game) => game.to_move === bot.value && game.undone === 0;

/**
 * Where Undo goes: back one move, or against the bot to the person's last turn. Below 0 if nowhere.
 * @param {Game} game
 */
export function undoTarget({ moves }) {
  const lastMover = moves.length % 2 ? "A" : "B";
  return moves.length - (lastMover === bot.value ? 2 : 1);
}

/** @param {Game} game */
function headline(game) {
  const { verdict, to_move } = game;
  if (verdict === "Draw") return "It is a draw";
  const player = to_move ?? /** @type {Player} */ (verdict);
  const mark = MARKS[player];
  if (isBotsTurn(game)) return "The bot is thinking…";
  if (bot.value === "none" || to_move === bot.value) return to_move ? `${mark} to move` : `${mark} wins`;
  if (to_move) return `Your move, as ${mark}`;
  return player === bot.value ? `The bot wins, as ${mark}` : `You win, as ${mark}`;
}

/** @param {Game} game */
export function describe(game) {
  const played = game.moves.length;
  const known = played + game.undone;
  const last = `Move ${played}${game.undone ? ` of ${known}` : ""}: ${MARKS[played % 2 ? "A" : "B"]} at [${game.moves.at(-1)}].`;
  const guessed = game.perfect === false && level.value === "perfect";

  say("status", headline(game));
  say("detail", [
    played ? last : `${game.board.k} in a row wins.`,
    guessed ? " The board is too large for perfect play." : "",
  ].join(""));
  level.disabled = bot.value === "none";
  Object.assign(timeline, { max: known, value: played });
  element("undo", HTMLElement).ariaDisabled = String(undoTarget(game) < 0);
  element("back", HTMLElement).ariaDisabled = String(played === 0);
  element("forward", HTMLElement).ariaDisabled = String(played === known);
}

/** @type {(value: Value) => string} */
const result = (value) => (value === "Draw" ? "a draw" : `a win for ${MARKS[value]}`);

/**
 * @param {Game} game
 * @param {Analysis} analysis
 */
export function summary({ to_move }, { value, moves, changes, unjudged }) {
  const decisive = changes.at(-1);
  return [
    to_move && (value ? `With perfect play this is ${result(value)}.` : "This is too hard to solve in a second."),
    to_move && `Each square shows what ${MARKS[to_move]} gets by playing there, and in how many moves.`,
    moves.some((move) => !move.value) && "A ? is not proven.",
    decisive &&
      `Move ${decisive.number} (marked !) decided it: it turned ${result(decisive.before)} into ${result(decisive.after)}.`,
    !decisive && !to_move && (unjudged ? `It was decided by move ${unjudged}.` : "No move changed the result."),
  ].filter(Boolean).join(" ");
}
