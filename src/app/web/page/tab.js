// Which game this tab shows: opening one, going to another, and keeping up with the server and with
// other tabs. The tab's history holds a copy, for Back, for a reload and for a restarted server.

import * as api from "./api.js";
import { chosenSeats, chosenSize, isSameSize, scoreOf } from "./facts.js";
import { linkedSeats, linkTo, readLink } from "./reading.js";
import { state, update, updateForm } from "./state.js";

/** @import { Game } from "./api.js" */
/** @import { Form, Origin, State } from "./state.js" */

/** @typedef {Pick<State, "game" | "origin" | "form" | "error" | "unplayable">} Saved */

/** @type {(game: Game) => Pick<Form, "rows" | "cols" | "k">} */
const sizeFields = ({ board }) => ({ rows: String(board.rows), cols: String(board.cols), k: String(board.k) });

/** @type {(game: Game) => Pick<Form, "bot">} */
const opponentField = ({ record }) => ({ bot: record.bot ?? "none" });

/**
 * Puts a game on the board. The form's size and opponent follow it only if they matched the game
 * before, so a choice is never wiped. They never follow a paste, which is not a choice of settings.
 * @param {Game} game
 * @param {Origin | null} origin
 */
export function show(game, origin) {
  const form = { ...state.form, level: game.record.level };
  if (!origin && !state.origin) {
    if (isSameSize(chosenSize(form), state.game.board)) Object.assign(form, sizeFields(game));
    if (chosenSeats(form).bot === state.game.record.bot) Object.assign(form, opponentField(game));
  }
  update({ game, origin, form });
}

/** @param {Game} copy From the server. It is shown unless it comes after a newer copy or another game. */
export function accept(copy) {
  const { game } = state;
  if (copy.id !== game.id || copy.revision < game.revision) return;
  if (copy.revision > game.revision) show(copy, state.origin);
  else update({ game: copy });
}

/** Fetches the game, or gives the server this tab's copy if that is the newer. */
export async function catchUp() {
  accept(await api.restore(state.game.id, state.game.record));
}

/**
 * Goes to another game, and leads every tab that shows this one there.
 * @param {Game} game
 * @param {Origin | null} origin
 * @param {boolean} isWorthKeeping Whether Back is to return to the game that is left.
 */
export async function goTo(game, origin, isWorthKeeping) {
  // A restarted server must have the game that is left, since the other tabs ask about that one.
  await catchUp();
  const next = await api.enter(game.id, state.game.id);
  const isRepeat = JSON.stringify(next.record) === JSON.stringify(state.game.record);
  if (isWorthKeeping && !isRepeat) history.pushState(null, "");
  show(next, origin);
}

/** Notices what other tabs have done, and whether the server is still there. */
export async function keepUp() {
  if (!state.game.id) return open();
  await catchUp();
  if (state.waiting || !state.game.next) return;
  const next = await api.get(state.game.next);
  history.pushState(null, "");
  show(next, null);
  update({ error: "", unplayable: null, notice: "Another tab went to this game. Back returns to the one before." });
}

/** Opens the page as it was before a reload, or else as its address says. */
export async function open() {
  /** @type {Saved | null} */
  const saved = history.state;
  if (saved?.game) return update(saved);

  const query = new URLSearchParams(location.search);
  updateForm({ analysis: query.has("analysis"), tips: query.has("tips") });
  const id = query.get("game")?.match(/^[0-9a-f]{32}$/)?.[0];
  const shared = id && (await api.enter(id).catch(() => null));
  if (shared) return show(shared, null);
  try {
    await openLink(query, id);
  } catch (error) {
    if (!(error instanceof api.Refusal) || error.kind === "gone") throw error;
    // A link that cannot be read goes in the paste box to be mended, beside an empty game.
    show(await api.create(linkedSeats(query)), null);
    updateForm({ text: query.get("moves") ?? "" });
    update({ error: error.message });
  }
}

/**
 * Makes the game that a link holds.
 * @param {URLSearchParams} query
 * @param {string} [id] The game's id on a server that has since lost it.
 */
async function openLink(query, id) {
  const paste = await readLink(query);
  const [linked] = paste.games;
  const record = { ...scoreOf(linked), ...linkedSeats(query, linked) };
  show(await (id ? api.restore(id, record) : api.create(record)), null);
  const needsVerdict = paste.total > 1 || linked.message || linked.note;
  if (needsVerdict) update({ origin: { paste, index: 0, replaced: null } });
}

/**
 * Keeps the page in the tab's history, at an address that opens the same game in another tab.
 * @param {State} state
 */
export function remember({ game, origin, form, error, unplayable }) {
  if (!game.id) return;
  /** @type {Saved} */
  const saved = { game, origin, form, error, unplayable };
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
