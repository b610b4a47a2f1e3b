// The page's script starts here. It ties each control to an action, and everything goes one way round:
//
//   a press → presses.js: does it count? → actions.js → the server → state.js → render.js
//
// The server knows the rules and holds the game. The page holds a copy, and asks for a fresh one
// each second. The other files:
//
//   tab.js       which game the tab shows; its history; other tabs
//   searches.js  the bot, the analysis and the tips
//   reading.js   links, pasted text and typed sizes
//   api.js       the server's routes
//   facts.js     what follows from the state, and words.js how the page says it
//   board.js     the squares, and dom.js small helpers, both for render.js

import * as actions from "./actions.js";
import { focusSquare, moveAt, moveFocus } from "./board.js";
import { control, element, settingOf } from "./dom.js";
import { chosenSeats, undoTarget } from "./facts.js";
import { counts, enqueue, handle, waitFor } from "./presses.js";
import { linkTo } from "./reading.js";
import { render, revealGame } from "./render.js";
import { pause, runSearches } from "./searches.js";
import { state, updateForm, watch } from "./state.js";
import * as tab from "./tab.js";

const KEEP_UP_MS = 1000;

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {string} id
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type]) => unknown} listener
 */
const on = (id, type, listener) => element(id, HTMLElement).addEventListener(type, listener);

// The board, and the steps under it.

on("board", "keydown", moveFocus);
on("board", "click", (event) => {
  const [move, seen] = [moveAt(event), state.game];
  if (!move) return;
  // A scroll would bring another square under the finger.
  focusSquare(move, { preventScroll: true });
  handle({ on: "square", move }, () => actions.play(move, seen));
});
on("undo", "click", ({ detail }) => handle({ on: "undo", clicks: detail }, () => actions.seek(undoTarget)));
on("back", "click", () => handle({ on: "other" }, () => actions.seek((game) => game.moves.length - 1)));
on("forward", "click", () => handle({ on: "other" }, () => actions.seek((game) => game.moves.length + 1)));
on("timeline", "input", () => handle({ on: "other" }, () => actions.seek(() => control("timeline").valueAsNumber)));

// The forms.

addEventListener("submit", (event) => event.preventDefault());
for (const id of Object.keys(state.form)) on(id, "input", () => updateForm({ [id]: control(id)[settingOf(id)] }));

on("bot", "change", () => {
  const { bot } = chosenSeats(state.form);
  handle({ on: "other" }, () => actions.seatBot(bot));
});
on("level", "change", () => {
  const { level } = state.form;
  handle({ on: "other" }, () => actions.setLevel(level));
});
on("setup", "submit", () => handle({ on: "start" }, actions.newGame));
on("play-on", "click", () => handle({ on: "start" }, actions.playOn));

// Pasting and copying.

on("paste", "submit", () => handle({ on: "start" }, actions.judge));
on("which", "change", () => {
  const index = element("which", HTMLSelectElement).selectedIndex;
  handle({ on: "other" }, () => actions.pickPasted(index));
});
on("restore", "click", () => {
  // An unplayable paste never took the board, and any press clears its verdict.
  handle({ on: "start" }, state.unplayable ? async () => {} : actions.restoreOwnGame);
});
on("copy-link", "click", () => copy(linkTo(state.game.record)));
on("copy-case", "click", () => copy(state.game.whole.case));

/** @param {string} text A copy needs no server, so it does not wait in the queue. */
async function copy(text) {
  if (!counts({ on: "copy" })) return;
  await actions.copy(text);
  if (!state.copy?.onClipboard) control("copied").select();
}

// The browser's Back and Forward. The page does its own scrolling.

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state: saved }) => {
  const left = state.game;
  if (saved?.game) tab.show(saved.game, saved.origin);
  handle({ on: "other" }, () => actions.leadOtherTabs(left));
});

// The page starts.

for (const watcher of [render, runSearches, tab.remember]) watch(watcher);

await waitFor(tab.open);
if (state.error || state.unplayable || state.game.whole.message) revealGame(state);
for (;;) {
  await enqueue(tab.keepUp);
  await pause(KEEP_UP_MS);
}
