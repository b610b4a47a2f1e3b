// Analysis and tips, always of the position that is on the board.

import * as api from "./api.js";
import { element, say } from "./dom.js";
import { Errand } from "./errand.js";

/** @import { Analysis, Game, Value } from "./api.js" */

export const switches = ["analysis", "tips"].map((id) => element(id, HTMLInputElement));

/** @type {Errand<Analysis>} */
const study = new Errand();
/** @type {Errand<string>} */
const coach = new Errand();

/**
 * Shows what is known of the position, and gives its analysis. It calls `redraw` when it knows more.
 * @param {Game} game
 * @param {boolean} passing Whether the bot is about to change the position.
 * @param {() => void} redraw
 */
export function draw(game, passing, redraw) {
  const position = `${game.id} ${game.moves} ${game.record.made_up}`;
  const [analysis, tips] = switches.map(({ checked }) => (checked && !passing ? position : ""));
  study.want(analysis, (signal) =>
    api.study(game, signal, (found) => {
      study.result = found;
      redraw();
    }));
  coach.want(tips, async (signal) => {
    coach.result = (await api.tips(game, signal)).join(" ") || (game.to_move ? "Nothing threatens." : "");
    redraw();
  });
  element("searching", HTMLElement).hidden = !analysis || Boolean(study.result?.done);
  say("analysis-text", study.result ? summary(game, study.result) : "");
  say("tips-text", coach.result ?? "");
  return study.result;
}

/** @type {(value: Value) => string} */
const result = (value) => (value === "Draw" ? "a draw" : `a win for ${api.MARKS[value]}`);

/**
 * @param {Game} game
 * @param {Analysis} analysis
 */
function summary({ to_move, record }, { value, moves, changes, unjudged, done }) {
  const decisive = changes.at(-1);
  const yet = done ? "" : " yet";
  const undecided = unjudged > record.made_up
    ? `Which move decided it is not known${yet}.`
    : record.made_up ? "The order of moves is made up, so none of them is blamed." : "No move changed the result.";
  return [
    to_move && (value ? `With perfect play this is ${result(value)}.` : `The result is not known${yet}.`),
    to_move && `Each square shows what ${api.MARKS[to_move]} gets by playing there, and in how many moves.`,
    moves.some((move) => !move.value) && `A ? is not proven${yet}.`,
    decisive &&
      `Move ${decisive.number} (marked !) decided it: it turned ${result(decisive.before)} into ${result(decisive.after)}.`,
    !decisive && !to_move && undecided,
  ].filter(Boolean).join(" ");
}
