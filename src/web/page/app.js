// The flow of a game. The server holds the truth; this page shows its latest copy.

import * as api from "./api.js";
import * as board from "./board.js";
import { element, say } from "./dom.js";
import * as exchange from "./exchange.js";
import * as panel from "./panel.js";

/** @import { Board, Game, Move } from "./api.js" */

const BOT_PAUSE_MS = 450;
const POLL_MS = 1000;

/** @type {Game} */
let game;
let busy = false;
let serverGone = false;

/** @param {Game} latest */
function show(latest) {
  if (latest.id !== game?.id) panel.setBoard(latest.board);
  game = latest;
  board.draw(game, null);
  panel.describe(game);
  say("analysis-text", "");
  say("tips-text", "");
  // A reload finds the game by its id, or failing that rebuilds it from its moves.
  history.replaceState(null, "", exchange.link(game, { game: game.id, ...panel.settings() }));
  if (!panel.isBotsTurn(game)) explain(game).catch(complain);
}

/** @param {Game} asked */
async function explain(asked) {
  /** @type {(answer: {revision: number}, toggle: HTMLInputElement) => boolean} */
  const wanted = ({ revision }, { checked }) => checked && game === asked && revision === game.revision;
  await Promise.all([
    panel.analysis.checked &&
      api.analysis(asked).then((analysis) => {
        if (!wanted(analysis, panel.analysis)) return;
        board.draw(game, analysis);
        say("analysis-text", panel.summary(game, analysis));
      }),
    panel.tips.checked &&
      api.tips(asked).then((answer) => {
        if (wanted(answer, panel.tips)) say("tips-text", answer.tips.join(" ") || "Nothing threatens.");
      }),
  ]);
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof api.Refusal)) throw error;
  serverGone = error.kind === "gone";
  say("alert", error.message);
}

/**
 * Does `work`, then lets the bot reply. Until both are done, anything else that is asked is ignored.
 * @param {() => Promise<unknown>} [work]
 */
async function act(work) {
  if (busy) return;
  busy = true;
  element("board", HTMLElement).ariaBusy = "true";
  try {
    await work?.();
    if (!serverGone) say("alert", "");
    if (panel.isBotsTurn(game)) await new Promise((done) => setTimeout(done, BOT_PAUSE_MS));
    if (panel.isBotsTurn(game)) await moveBot();
  } catch (error) {
    // Another tab got there first, or the server forgot the game: catching up is all it takes.
    const behind = error instanceof api.Refusal && ["stale", "not_found"].includes(error.kind);
    await (behind ? latest().then(show).catch(complain) : complain(error));
  } finally {
    busy = false;
    element("board", HTMLElement).ariaBusy = "false";
  }
}

const moveBot = async () => show(await api.change(game, "bot", { level: panel.level.value }));

/** The game as the server has it. One that it has lost is made again from this page's copy. */
const latest = () =>
  api.get(game.id).catch((error) => {
    if (error.kind !== "not_found") throw error;
    return api.create(game.board, game.moves);
  });

/** Notices moves made in another tab, and whether the server is still there. */
async function poll() {
  const seen = game;
  if (!seen) return act(open);
  const now = await latest();
  if (serverGone) say("alert", "");
  serverGone = false;
  if (busy || game !== seen) return;
  if (now.id !== seen.id || now.revision !== seen.revision) show(now);
  if (panel.isBotsTurn(game)) await act();
}

/** @type {(size: Board, moves?: Move[]) => Promise<void>} */
const start = async (size, moves = []) => show(await api.create(size, moves));

/** Opens the game that the address names. */
async function open() {
  const query = new URLSearchParams(location.search);
  panel.restore(query);
  const id = query.get("game");
  const known = id && (await api.get(id).catch(() => null));
  if (known) return show(known);

  exchange.text.value = query.get("moves") ?? "[]";
  const size = exchange.linkedBoard(query);
  if (size) await exchange.read(size);
  else exchange.rule("The link's board must be whole numbers, as in board=4x5&k=4.", true);
  const linked = exchange.chosen();
  if (linked && !linked.message) {
    exchange.text.value = "";
    exchange.rule("");
  }
  // Whoever follows a link moves next. A finished game is nobody's.
  if (linked && !query.has("bot")) {
    panel.bot.value = linked.verdict !== "Pending" ? "none" : linked.moves.length % 2 ? "A" : "B";
  }
  await start(linked?.board ?? panel.board(), linked?.moves);
}

async function openPasted() {
  const pasted = exchange.chosen();
  if (!pasted) return;
  panel.bot.value = "none";
  await start(pasted.board, pasted.moves);
}

/** @param {number} to */
function seek(to) {
  if (to < 0 || to > game.moves.length + game.undone) return;
  act(async () => show(await api.change(game, "seek", { to })));
}

/** @type {(id: string, handle: () => unknown) => void} */
const onClick = (id, handle) => element(id, HTMLElement).addEventListener("click", handle);

/** @type {(id: string, work: () => Promise<void>) => void} */
const onSubmit = (id, work) =>
  element(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    act(work);
  });

board.onChoice((move) => act(async () => show(await api.change(game, "moves", { move }))));
onClick("undo", () => seek(panel.undoTarget(game)));
onClick("back", () => seek(game.moves.length - 1));
onClick("forward", () => seek(game.moves.length + 1));
onClick("copy-link", () => exchange.copy(exchange.link(game)));
onClick("copy-case", () => api.caseFile(game).then(exchange.copy, complain));
onSubmit("setup", async () => {
  await start(panel.board());
  exchange.rule("");
});
onSubmit("paste", async () => {
  await exchange.read(panel.board());
  await openPasted();
});
exchange.which.onchange = () => act(openPasted);
panel.timeline.onchange = () => (busy ? panel.describe(game) : seek(panel.timeline.valueAsNumber));
for (const control of [panel.bot, panel.level, panel.analysis, panel.tips]) {
  control.onchange = () => {
    show({ ...game });
    // A bot that is given the side to move plays, even in the middle of an undone game.
    if (control === panel.bot && game.to_move === panel.bot.value) act(moveBot);
  };
}

for (;;) {
  await poll().catch(complain);
  await new Promise((done) => setTimeout(done, POLL_MS));
}
