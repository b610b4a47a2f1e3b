// The flow of a game. The server holds the truth, and this page its latest copy. What the person asks
// for joins one queue, and after each step the whole page is drawn afresh from that copy.

import * as api from "./api.js";
import * as board from "./board.js";
import { element, say } from "./dom.js";
import { Errand } from "./errand.js";
import * as exchange from "./exchange.js";
import * as learn from "./learn.js";
import * as link from "./link.js";
import * as setup from "./setup.js";
import * as status from "./status.js";

/** @import { Game, GameRecord, Move, Paste, Seats } from "./api.js" */

const BOT_PAUSE_MS = 450;
const POLL_MS = 1000;

/** @type {Game} It is kept in the tab's history too, for Back and for a reload. */
let game;
/** Why the last thing asked for could not be done. */
let complaint = "";
let queue = Promise.resolve();
/** How many of the person's actions are in the queue. */
let waiting = 0;
const bot = new Errand();

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function draw() {
  if (!game) return;
  const focused = document.activeElement;
  const thinking = status.isBotThinking(game);
  bot.want(thinking ? `${game.id} ${game.revision}` : "", async (signal) => {
    await pause(BOT_PAUSE_MS);
    update(await api.change(game, "bot", { level: game.record.level }, signal));
    draw();
  });
  board.draw(game, learn.draw(game, thinking, draw), waiting > 0 || thinking);
  status.draw(game, !waiting);
  // A control is left alone until all that was asked of it is done.
  if (waiting) return;
  setup.draw(game, exchange.origins.has(game.id));
  exchange.draw(game, complaint);
  if (focused?.closest("[hidden]")) board.takeFocus();
  remember();
}

/** Keeps the game in the tab's history, at an address that opens it in another tab. */
function remember() {
  const { bot, level } = game.record;
  const switches = Object.fromEntries(learn.switches.filter((it) => it.checked).map(({ id }) => [id, "on"]));
  const address = link.write(game.record, { game: game.id, bot: bot ?? "none", level, ...switches });
  if (address !== location.href || game.revision !== history.state?.revision) history.replaceState(game, "", address);
}

/** @param {Game} copy Taken unless it comes too late, after a newer one or another game. */
function update(copy) {
  if (copy.id === game.id && copy.revision >= game.revision) game = copy;
}

const catchUp = async () => update(await api.restore(game.id, game.record));

/** @param {() => unknown} work Done after all that is before it, on the game as it then stands. */
function enqueue(work) {
  const attempt = async () => {
    if (!game) await open();
    await work();
  };
  return (queue = queue
    .then(attempt)
    .catch((error) => {
      // The bot or another tab got there first, or the server has lost the game.
      if (!["stale", "not_found"].includes(error.kind)) throw error;
      return catchUp().then(attempt);
    })
    .catch((error) => {
      if (!(error instanceof api.Refusal)) reportError(error);
      else if (error.kind !== "gone") complaint = error.message;
    }));
}

/** @param {() => unknown} work Something that the person asked for. */
async function act(work) {
  waiting += 1;
  draw();
  await enqueue(() => {
    complaint = "";
    say("notice", "");
    return work();
  });
  waiting -= 1;
  draw();
}

/** Scrolls to the board and its verdict. If both do not fit, a complaint comes first. */
function reveal() {
  for (const id of ["status", "ruling", complaint ? "ruling" : "frame"]) {
    element(id, HTMLElement).scrollIntoView({ block: "nearest" });
  }
}

/** @param {Game} next The game to show, with a way Back to this one. */
function leaveFor(next) {
  remember();
  history.pushState(null, "");
  game = next;
  remember();
}

/**
 * Starts another game, in every tab that shows this one.
 * @param {Partial<GameRecord>} record
 * @param {boolean} [spare] Whether this game is not worth coming Back to.
 */
async function start(record, spare) {
  await catchUp();
  const next = await api.enter((await api.create(record)).id, game.id);
  if (spare || JSON.stringify(next.record) === JSON.stringify(game.record)) game = next;
  else leaveFor(next);
}

/** @type {(paste: Paste, at: number, spare?: boolean) => Promise<void>} */
async function startPasted(paste, at, spare) {
  await start({ ...exchange.score(paste.games[at]), level: game.record.level }, spare);
  exchange.origins.set(game.id, { paste, at });
}

/** Opens the game that this tab had, or else the one that the address names, or else holds. */
async function open() {
  const query = new URLSearchParams(location.search);
  for (const toggle of learn.switches) toggle.checked = query.has(toggle.id);
  const id = query.get("game")?.match(/^[0-9a-f]{32}$/)?.[0];
  game = history.state ?? (id && (await api.enter(id).catch(() => null)));
  if (game) return;

  const paste = await link.read(query).catch((error) => {
    if (error.kind === "gone") throw error;
    complaint = error.message;
    exchange.text.value = query.get("moves") ?? "";
  });
  const linked = paste?.games[0];
  const record = { ...(linked && exchange.score(linked)), ...link.seats(query, linked) };
  game = await (id ? api.restore(id, record) : api.create(record));
  if (paste && (paste.total > 1 || linked?.message)) exchange.origins.set(game.id, { paste, at: 0 });
}

/** Notices what other tabs have done, and whether the server is still there. */
async function poll() {
  if (waiting) return;
  await catchUp();
  if (waiting || !game.next) return;
  leaveFor(await api.get(game.next));
  complaint = "";
  say("notice", "Another tab went to this game. Back returns to the one before.");
}

/** @type {(how: "moves" | "seek" | "seats", body: object) => Promise<void>} */
const change = async (how, body) => update(await api.change(game, how, body));

/** @param {Move} move */
function play(move) {
  /** @type {string | undefined} */
  let seen;
  act(() => {
    seen ??= String(game.moves);
    if (seen !== String(game.moves)) return say("notice", "Another tab changed the board, so your move was not played.");
    return status.isPersonsTurn(game) && !game.moves.map(String).includes(String(move)) && change("moves", { move });
  });
}

/** @param {() => number} target How many moves are to stand. */
const seek = (target) =>
  act(() => {
    const [to, played] = [target(), game.moves.length];
    return to >= 0 && to !== played && to <= played + game.undone && change("seek", { to });
  });

/** @param {Seats} seats They apply at once on an empty board. Moves that were undone keep their players. */
function seat(seats) {
  if (game.moves.length || seats.bot === game.record.bot) return undefined;
  return game.record.later.length ? start({ board: game.board, ...seats }) : change("seats", seats);
}

async function judge() {
  const paste = await exchange.read();
  const [first] = paste.games;
  if (paste.total > 1 || first.moves.length || !first.message) return startPasted(paste, 0);
  complaint = `${exchange.verdict(first, first)}\nThe board still shows your game.`;
}

/** @type {(id: string, type: string, handle: (event: UIEvent) => unknown) => void} */
const on = (id, type, handle) =>
  element(id, HTMLElement).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    handle(/** @type {UIEvent} */ (event));
  });

board.onChoice(play);
// A double click is one press of Undo.
on("undo", "click", ({ detail }) => detail !== 2 && seek(() => status.undoTarget(game)));
on("back", "click", () => seek(() => game.moves.length - 1));
on("forward", "click", () => seek(() => game.moves.length + 1));
on("timeline", "input", () => seek(() => status.timeline.valueAsNumber));

for (const id of ["analysis", "tips", "rows", "cols", "k"]) on(id, "input", draw);
on("bot", "change", () => act(() => seat(setup.seats())));
on("level", "change", () => act(() => change("seats", { bot: game.record.bot, level: setup.level.value })));
on("setup", "submit", () => act(() => start({ board: setup.board(setup.size()), ...setup.seats(), started: true })).then(reveal));
on("play-on", "click", () => act(() => start({ ...exchange.score(game.record), later: [], ...setup.seats(), started: true })).then(reveal));

on("paste", "submit", () => act(judge).then(reveal));
on("which", "change", () =>
  act(() => {
    const origin = exchange.origins.get(game.id);
    return origin && startPasted(origin.paste, exchange.which.selectedIndex, Boolean(exchange.pasted(game)));
  }));
on("copy-link", "click", () => exchange.copy(link.write(game.record)));
on("copy-case", "click", () => exchange.copy(game.whole.case));

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state }) => {
  const left = game.id;
  game = state ?? game;
  act(async () => update(await api.enter(game.id, left)));
});

await enqueue(() => {
  draw();
  if (complaint || game.whole.message) reveal();
});
for (;;) {
  await enqueue(poll);
  draw();
  await pause(POLL_MS);
}
