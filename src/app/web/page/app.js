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
import { canCopy, chosenSeats, isPlayable, ownVisit, wayBack } from "./facts.js";
import { enqueue, handle, waitFor } from "./presses.js";
import { linkTo } from "./reading.js";
import { render, revealGame } from "./render.js";
import { pause, runSearches } from "./searches.js";
import { state, update, updateForm, watch } from "./state.js";
import * as tab from "./tab.js";

const POLL_MS = 1000;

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
  if (isPlayable(state, move)) handle("square", () => actions.play(move, seen));
});
on("undo", "click", () => handle("undo", actions.undo));
on("back", "click", () => handle("other", () => actions.seek((game) => game.moves.length - 1)));
on("forward", "click", () => handle("other", () => actions.seek((game) => game.moves.length + 1)));
on("timeline", "input", () => handle("other", () => actions.seek(() => control("timeline").valueAsNumber)));

// The forms.

addEventListener("submit", (event) => event.preventDefault());
for (const id of Object.keys(state.form)) on(id, "input", () => updateForm({ [id]: control(id)[settingOf(id)] }));

on("bot", "change", () => {
  const { bot } = chosenSeats(state.form);
  handle("other", () => actions.seatBot(bot));
});
on("level", "change", () => {
  const { level } = state.form;
  handle("other", () => actions.setLevel(level));
});
on("setup", "submit", () => handle("start", actions.newGame));
on("play-on", "click", () => handle("start", () => actions.playOn(chosenSeats(state.form).bot)));

// Pasting and copying.

on("paste", "submit", () => handle("start", actions.judge));
on("which", "change", () => {
  const [{ origin, previous }, index] = [state, element("which", HTMLSelectElement).selectedIndex];
  if (origin) handle("other", () => actions.showPasted(origin.paste, index, previous));
});
on("previous", "click", () => goBack(wayBack(state)));
on("restore", "click", () => goBack(ownVisit(wayBack(state))));
on("copy-link", "click", () => copy(linkTo(state.game.record)));
on("copy-case", "click", () => copy(state.game.whole.case));

/** @param {import("./state.js").Visit} [visit] */
const goBack = (visit) => visit && handle("start", () => actions.returnTo(visit));

/** @param {string} text It is shown too: a browser keeps its clipboard from a page on another machine. */
async function copy(text) {
  if (!canCopy(state)) return;
  update({ copy: { text, onClipboard: false } });
  try {
    await navigator.clipboard.writeText(text);
    update({ copy: { text, onClipboard: true } });
  } catch {
    control("copied").select();
  }
}

// The browser's Back and Forward. The page does its own scrolling.

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state: saved }) => {
  const left = state.game;
  if (saved?.game) tab.show(saved);
  handle("other", () => actions.leadOtherTabs(left));
});

// The page starts.

for (const watcher of [render, runSearches, tab.remember]) watch(watcher);

await waitFor(tab.open);
if (state.error || state.unplayable || state.game.whole.message) revealGame(state);
for (;;) {
  await enqueue(tab.poll);
  await pause(POLL_MS);
}
