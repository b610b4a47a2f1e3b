// What the page says, worked out from the state. Players go by their marks, X and O.

import { awaitsStart, botSide, chosenSeats, foundBy, isBotThinking, isBranch, isUnreachable, lastMover, pastedGame } from "./facts.js";

/** @import { Analysis, Game, PastedGame, Player, Value } from "./api.js" */
/** @import { State } from "./state.js" */

export const MARKS = { A: "X", B: "O" };

/** @type {(parts: unknown[], between?: string) => string} Joins those of the parts that apply. */
export const joined = (parts, between = " ") => parts.filter(Boolean).join(between);

/** @param {State} state */
export function headline(state) {
  const { verdict, to_move } = state.game;
  if (state.slow) return "Waiting…";
  if (isUnreachable(state)) return "Invalid";
  if (verdict === "Draw") return "It is a draw";
  const player = to_move ?? /** @type {Player} */ (verdict);
  const [mark, bot] = [MARKS[player], botSide(state)];
  if (!bot) return to_move ? `${mark} to move` : `${mark} wins`;
  if (player !== bot) return to_move ? `Your move, as ${mark}` : `You win, as ${mark}`;
  if (!to_move) return `The bot wins, as ${mark}`;
  return isBotThinking(state) ? "The bot is thinking…" : `The bot's move, as ${mark}`;
}

/** @param {State} state The line under the headline. */
export function detail(state) {
  if (state.slow) return "The server has not answered yet.";
  const { board, moves, to_move, undone, record } = state.game;
  const played = moves.length;
  if (!played && record.pasted) return `Move 0 of ${undone}.`;
  if (!played) return joined([`${board.k} in a row wins.`, awaitsStart(state) && "Press New game, and the bot will open."]);
  return joined([
    `Move ${played}${undone ? ` of ${played + undone}` : ""}: ${MARKS[lastMover(played)]} at [${moves.at(-1)}].`,
    played <= record.made_up && "The order is made up.",
    record.guessed && "The bot could not prove it best.",
    undone > 0 && to_move === record.bot && "Step on or back to play.",
  ]);
}

/** @param {State} state */
export function serverTrouble({ server }) {
  if (server === "answering") return "";
  const host = ["127.0.0.1", "localhost"].includes(location.hostname) ? "" : ` --host ${location.hostname}`;
  const trouble = server === "gone" ? "The server is gone." : "The server is not answering. Has it been stopped?";
  return `${trouble} Run “ttt serve --port ${location.port || 80}${host}”, and the game will go on.`;
}

/** @param {State} state */
export function notice(state) {
  if (state.notice) return state.notice;
  if (isBranch(state)) return "You are playing on in a copy. The pasted game is unchanged.";
  const missesBot = state.origin && state.game.to_move && chosenSeats(state.form).bot;
  return missesBot ? "The bot stays out of a pasted game. To play it, press “Play on from here”." : "";
}

/**
 * The error of the last press, or else the verdict of a game that was given to be judged.
 * @param {State} state
 * @returns {{text: string, isBad: boolean}}
 */
export function ruling(state) {
  const { game: { record, whole }, origin, error, unplayable } = state;
  if (error) return { text: error, isBad: true };
  if (unplayable) return { text: `${verdict(unplayable)}\nThe board still shows the game before.`, isBad: true };
  // The reader's message is the better one: it has the line, and hints.
  const { message, note } = pastedGame(state) ?? { message: whole.message };
  const isJudged = origin || message || record.made_up || record.swapped;
  return { text: isJudged ? verdict({ ...record, verdict: whole.verdict, message, note }) : "", isBad: message !== null };
}

/**
 * A verdict, with its board and whatever else it takes to read it rightly.
 * @param {PastedGame} game
 */
function verdict(game) {
  const { board, later, made_up, swapped, message, note } = game;
  return joined([
    `Verdict: ${verdictName(game)}, on ${board.rows}x${board.cols} with ${board.k} in a row.`,
    !message && later.length > 0 && "That is after the last move; the board is stepped back.",
    swapped && "B, who is player 2, moves first and so plays X. A case file always calls the first player A.",
    made_up > 0 && `It came as a board, so the order of moves is made up, as far as move ${made_up}.`,
    message,
    note,
  ], "\n");
}

/** @param {PastedGame} game */
function verdictName({ verdict, message, swapped }) {
  if (message) return "Invalid";
  if (verdict !== "A" && verdict !== "B") return verdict;
  return `${swapped ? { A: "B", B: "A" }[verdict] : verdict}, who plays ${MARKS[verdict]}`;
}

/** @param {State} state */
export function tips(state) {
  const found = foundBy(state, "tips");
  return found ? found.join(" ") || (state.game.to_move ? "Nothing threatens." : "") : "";
}

/** @type {(value: Value) => string} */
const result = (value) => (value === "Draw" ? "a draw" : `a win for ${MARKS[value]}`);

/** @param {State} state */
export function analysis(state) {
  const found = foundBy(state, "analysis");
  if (!found) return "";
  const { to_move } = state.game;
  const yet = found.done ? "" : " yet";
  return joined([
    to_move && (found.value ? `With perfect play this is ${result(found.value)}.` : `The result is not known${yet}.`),
    to_move && `Each square shows what ${MARKS[to_move]} gets by playing there, and in how many moves.`,
    found.moves.some((move) => !move.value) && `A ? is not proven${yet}.`,
    decidingMove(state.game, found),
  ]);
}

/** @type {(game: Game, analysis: Analysis) => string} */
function decidingMove({ to_move, record }, { changes, unjudged, done }) {
  const last = changes.at(-1);
  if (last) return `Move ${last.number} (marked !) decided it: it turned ${result(last.before)} into ${result(last.after)}.`;
  if (to_move) return "";
  if (unjudged > record.made_up) return `Which move decided it is not known${done ? "" : " yet"}.`;
  return record.made_up ? "The order of moves is made up, so none of them is blamed." : "No move changed the result.";
}
