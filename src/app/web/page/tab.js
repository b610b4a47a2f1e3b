// Which game this tab shows: opening one, going to another, and keeping up with the server and with
// other tabs. The tab's history holds a copy, for Back, for a reload and for a restarted server.

import * as api from "./api.js";
import { allMoves, chosenSeats, chosenSize, isSameSize, scoreOf } from "./facts.js";
import { isOn, linkedSeats, linkTo, readLink } from "./reading.js";
import { state, update, updateForm } from "./state.js";

/** @import { Game } from "./api.js" */
/** @import { Form, State, Visit } from "./state.js" */

/** @typedef {Visit & Pick<State, "form" | "error" | "unplayable">} Saved */

/** @type {(game: Game) => Pick<Form, "rows" | "cols" | "k">} */
const sizeFields = ({ board }) => ({ rows: String(board.rows), cols: String(board.cols), k: String(board.k) });

/** @type {(game: Game) => Pick<Form, "bot">} */
const opponentField = ({ record }) => ({ bot: record.bot ?? "none" });

/**
 * Puts a game on the board. The form's size and opponent follow it only if they matched the game
 * before, so a choice is never wiped. They never follow a paste, which is not a choice of settings.
 * @param {Visit} visit
 */
export function show({ game, origin, previous }) {
  const form = { ...state.form, level: game.record.level };
  if (!game.record.pasted && !state.game.record.pasted) {
    if (isSameSize(chosenSize(form), state.game.board)) Object.assign(form, sizeFields(game));
    if (chosenSeats(form).bot === state.game.record.bot) Object.assign(form, opponentField(game));
  }
  update({ game, origin, previous, form });
}

/** @param {Game} copy From the server. It is shown unless it comes after a newer copy or another game. */
export function accept(copy) {
  const { game } = state;
  if (copy.id !== game.id || copy.revision < game.revision) return;
  const moves = allMoves(copy.record);
  const lost = game.moves.findIndex((move, turn) => String(move) !== String(moves[turn]));
  if (copy.revision > game.revision) show({ ...state, game: copy });
  else update({ game: copy });
  if (lost >= 0) update({ notice: `Another tab replaced move ${lost + 1}, which was at [${game.moves[lost]}].` });
}

/** Fetches the game, or gives the server this tab's copy if that is the newer. */
export async function catchUp() {
  accept(await api.restore(state.game.id, state.game.record));
}

/**
 * Goes to another game, and leads every tab that shows this one there.
 * @param {Visit} visit
 */
export async function goTo(visit) {
  // A restarted server must have the game that is left, since the other tabs ask about that one.
  await catchUp();
  const game = await api.enter(visit.game.id, state.game.id);
  // Back need not stop at the same game twice, or at each game of one paste.
  const isRepeat = JSON.stringify(game.record) === JSON.stringify(state.game.record);
  const isSamePaste = visit.origin && visit.origin.paste === state.origin?.paste;
  if (!isRepeat && !isSamePaste) history.pushState(null, "");
  show({ ...visit, game });
}

/** Notices what other tabs have done, and whether the server is still there. */
export async function poll() {
  if (!state.game.id) return open();
  await catchUp();
  if (state.waiting || !state.game.next) return;
  const game = await api.get(state.game.next);
  history.pushState(null, "");
  show({ game });
  update({ error: "", unplayable: null, notice: "Another tab went to this game. Back returns to the one before." });
}

/** Opens the page as it was before a reload, or else as its address says. */
export async function open() {
  /** @type {Saved | null} */
  const saved = history.state;
  if (saved?.game) return update(saved);

  const query = new URLSearchParams(location.search);
  updateForm({ analysis: isOn(query, "analysis"), tips: isOn(query, "tips") });
  const id = query.get("game")?.match(/^[0-9a-f]{32}$/)?.[0];
  const shared = id && (await api.enter(id).catch(() => null));
  if (shared) return show({ game: shared });
  try {
    await openLink(query, id);
  } catch (error) {
    if (!(error instanceof api.Refusal) || error.kind === "gone") throw error;
    // A link that cannot be read goes in the paste box to be mended, beside an empty game.
    show({ game: await api.create(linkedSeats(query)) });
    updateForm({ text: `/?${[...query].map((part) => part.join("=")).join("&")}` });
    update({ error: error.message });
  }
}

/**
 * Makes the game that a link holds. One that needs a verdict opens as a paste.
 * @param {URLSearchParams} query
 * @param {string} [id] The game's id on a server that has since lost it.
 */
async function openLink(query, id) {
  const paste = await readLink(query);
  const [linked] = paste.games;
  const origin = paste.total > 1 || linked.message || linked.note ? { paste, index: 0 } : undefined;
  const record = { ...scoreOf(linked), ...linkedSeats(query, linked), ...(origin && { bot: null, pasted: true }) };
  show({ game: await (id ? api.restore(id, record) : api.create(record)), origin });
}

/**
 * Keeps the page in the tab's history, at an address that opens the same game in another tab.
 * @param {State} state
 */
export function remember({ game, origin, previous, form, error, unplayable }) {
  if (!game.id) return;
  /** @type {Saved} */
  const saved = { game, origin, previous, form, error, unplayable };
  if (fingerprint(saved) === fingerprint(history.state)) return;
  const address = linkTo(game.record, {
    game: game.id,
    ...opponentField(game),
    level: game.record.level,
    ...(form.analysis && { analysis: "on" }),
    ...(form.tips && { tips: "on" }),
  });
  history.replaceState(saved, "", address);
}

/**
 * It leaves out the paste box: a browser refuses to have its history written for every key typed.
 * @type {(saved: Saved | null) => string}
 */
const fingerprint = (saved) => JSON.stringify({ ...saved, form: { ...saved?.form, text: "" } });
