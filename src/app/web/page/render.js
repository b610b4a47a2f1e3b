// The one place that turns the state into the page. It runs after every update, and leaves alone
// whatever already shows the right thing, so that it disturbs no typing, open list or screen reader.

import { renderBoard } from "./board.js";
import { control, element, enableIf, say, settingOf, showIf } from "./dom.js";
import * as facts from "./facts.js";
import { linkTo } from "./reading.js";
import * as words from "./words.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
export function render(state) {
  const focused = document.activeElement;
  renderStatus(state);
  renderBoard(state);
  renderSteps(state);
  renderRuling(state);
  renderPastedList(state);
  renderLearning(state);
  renderForm(state);
  renderCopy(state);
  // The focus of a button that has gone passes to the board as a whole, where Enter plays nothing.
  if (focused?.closest("[hidden]")) element("board", HTMLElement).focus({ preventScroll: true });
}

/**
 * Scrolls to the board and its verdict. Where they do not both fit, bad news comes first.
 * @param {State} state
 */
export function revealGame(state) {
  const parts = ["status", "ruling", "ways-back", ...(words.ruling(state).isBad ? [] : ["frame"])];
  for (const id of parts) element(id, HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {State} state */
function renderStatus(state) {
  say("status", words.headline(state));
  say("detail", words.detail(state));
  say("notice", words.notice(state));
  say("alert", words.serverTrouble(state));
  document.body.classList.toggle("unreachable", facts.isUnreachable(state));
}

/** @param {State} state */
function renderSteps({ game, waiting }) {
  const played = game.moves.length;
  // While presses wait, the slider is ahead of the game, and must not be pulled back.
  if (!waiting) Object.assign(control("timeline"), { max: played + game.undone, value: played });
  enableIf("undo", facts.undoTarget(game) >= 0);
  enableIf("back", played > 0);
  enableIf("forward", game.undone > 0);
}

/** @param {State} state */
function renderRuling(state) {
  const { text, isBad } = words.ruling(state);
  const lines = text.split("\n").filter(Boolean);
  const ruling = element("ruling", HTMLElement);
  if (ruling.textContent !== lines.join("")) ruling.replaceChildren(...lines.map(rulingLine));
  ruling.classList.toggle("error", isBad);
  ruling.style.setProperty("--caret", String(text.match(/^ +\^$/m)?.[0].length ?? 0));

  const back = facts.wayBack(state);
  const own = facts.ownVisit(back);
  say("previous", facts.isBranch(state) ? "Back to the pasted game" : "Back to the previous paste");
  showIf("previous", back !== own);
  showIf("restore", Boolean(own));
}

/** @param {string} line An excerpt and the caret under it are indented, and must not wrap. */
function rulingLine(line) {
  return Object.assign(document.createElement("div"), { textContent: line, className: line.startsWith(" ") ? "excerpt" : "" });
}

/** @param {State} state */
function renderPastedList({ origin, waiting }) {
  showIf("which-label", Boolean(origin && origin.paste.total > 1));
  if (!origin) return;
  const { games, total } = origin.paste;
  say("which-text", total > games.length ? `Game: only the first ${games.length} of ${total} are listed` : "Game");

  const list = element("which", HTMLSelectElement);
  const names = games.map(({ verdict }, index) => `${index + 1} of ${total}: ${verdict}`);
  if (list.textContent !== names.join("")) list.replaceChildren(...names.map((name) => new Option(name)));
  // Like the slider, the list is ahead of the game while presses wait.
  if (!waiting && list.selectedIndex !== origin.index) list.selectedIndex = origin.index;
}

/** @param {State} state */
function renderLearning(state) {
  showIf("searching", facts.wants(state, "analysis") && !facts.foundBy(state, "analysis")?.done);
  say("analysis-text", words.analysis(state));
  say("tips-text", words.tips(state));
}

/** @param {State} state The fields, and the buttons that start the game that they ask for. */
function renderForm(state) {
  const { form, game } = state;
  for (const [id, value] of Object.entries(form)) {
    if (control(id)[settingOf(id)] !== value) Object.assign(control(id), { [settingOf(id)]: value });
  }
  const [size, { bot }] = [facts.chosenSize(form), facts.chosenSeats(form)];
  control("k").max = String(Math.max(size.rows, size.cols));
  control("level").disabled = !game.record.bot && !bot;

  const isResized = !facts.isSameSize(size, game.board);
  const isReseated = bot !== facts.botSide(state);
  say("seats-text", isReseated ? "This game keeps its players. Your choice is for the next." : "");
  say("resize", isResized ? "Start on this board" : isReseated ? "Start the next game" : "Start the game");
  showIf("resize", isResized || isReseated || facts.awaitsStart(state));
  showIf("play-on", isReseated && game.to_move !== null);
}

/** @param {State} state A copy is shown for as long as it holds the game on the board. */
function renderCopy(state) {
  const { copy, game } = state;
  const canCopy = facts.canCopy(state);
  for (const id of ["copy-link", "copy-case"]) enableIf(id, canCopy);
  say("copy-text", canCopy ? "" : "The invalid paste is not on the board, so it cannot be copied.");
  showIf("copied-label", canCopy && copy !== null && [linkTo(game.record), game.whole.case].includes(copy.text));
  if (!copy) return;
  say("copied-status", copy.onClipboard ? "Copied to the clipboard" : "Copy it from here");
  if (control("copied").value !== copy.text) control("copied").value = copy.text;
}
