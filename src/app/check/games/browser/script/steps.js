// What the judge calls, as `tttPage`. All that is seen goes back at once, since the page may reload.
/* global isUntouched, playerNames, tttReport, real, startStep, noteChange, runNextTimer, isBusy, hasDrawnAtRandom */
/* global findBoard, featuresOf, shownLines, findControls, fillInNames, choose, centreOf, clickAt, answer, isLate, hurry */
/* exported look */

/** How long, in real ms, a step waits for a server, a worker or another page. */
const LONGEST_WAIT = 3000;
/** A framework may draw in a later task, and start its effects in yet another. */
const QUIET_TASKS = 3;

let [hasChanged, isLeaving, needsFrame, lastSquares, prompts, quietTasks] = [true, false, false, "", 0, 0];
const loaded = new Promise((resolve) => addEventListener("load", resolve));
const sleep = (/** @type {number} */ ms) => new Promise((resolve) => real.setTimeout(resolve, ms));
const tasks = new MessageChannel();
// React splits a slow render into tasks that change nothing, and posts a message to start each.
MessagePort.prototype.postMessage = new Proxy(MessagePort.prototype.postMessage, {
  apply(post, port, given) {
    if (port !== tasks.port2) quietTasks = 0;
    return Reflect.apply(post, port, given);
  },
});
const observer = new MutationObserver((changes) => {
  hasChanged = true;
  // The browser sends a dialog's `close` in its next frame, and a hidden tab has none.
  for (const { target, attributeName } of changes) {
    if (attributeName !== "open" || !(target instanceof HTMLDialogElement) || target.open) continue;
    target.dispatchEvent(new Event("close"));
  }
});
observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
addEventListener("close", (event) => event.isTrusted && event.stopImmediatePropagation(), { capture: true });
Reflect.get(window, "navigation").addEventListener("navigate", (/** @type {any} */ event) => {
  isLeaving ||= !event.destination.sameDocument;
  if (isLeaving) look([]);
});

/**
 * Reports what the page shows, if that may have changed.
 * @param {string[]} [dialog] The lines of a dialog that has opened.
 */
function look(dialog) {
  if (!hasChanged && !dialog) return;
  hasChanged = false;
  finishAnimations();
  const board = findBoard();
  const squares = board?.map(featuresOf);
  const isNew = lastSquares !== (lastSquares = JSON.stringify(squares));
  if (isNew) noteChange();
  const lines = [...shownLines(board ?? []), ...(dialog ?? [])];
  tttReport(JSON.stringify({ Frame: { squares, lines, is_random: isNew && hasDrawnAtRandom(), is_late: isLate() } }));
}

function finishAnimations() {
  for (const animation of document.getAnimations().filter(({ playState }) => playState === "running")) {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    if (effect.getComputedTiming().endTime === Infinity) {
      animation.cancel();
      continue;
    }
    animation.finish();
    // A hidden tab has no frames, in which the browser would tell the page.
    const [animationName, propertyName] = ["animationName", "transitionProperty"].map((it) => Reflect.get(animation, it));
    const event = new Event(animationName ? "animationend" : "transitionend", { bubbles: true });
    if (!isUntouched) effect.target?.dispatchEvent(Object.assign(event, { animationName, propertyName }));
    else needsFrame = true;
  }
}

/** Lets the page do all that needs no timer. */
async function yieldToPage() {
  const deadline = real.now() + LONGEST_WAIT;
  for (quietTasks = 0; quietTasks < QUIET_TASKS && real.now() < deadline; quietTasks++) {
    await new Promise((resolve) => {
      tasks.port1.onmessage = resolve;
      tasks.port2.postMessage(null);
    });
    if (hasChanged || isBusy() || isLeaving) quietTasks = 0;
    look();
    if (needsFrame) await new Promise(real.requestAnimationFrame);
    if (isBusy() || isLeaving) await sleep(5);
    needsFrame = false;
  }
}

/** Waits until the page has finished its answer. It fails if the page is left meanwhile. */
async function settle() {
  await loaded;
  // A canvas or a field changes with no mutation.
  hasChanged = true;
  do await yieldToPage();
  while (await runNextTimer());
  hasChanged ||= document.querySelector("canvas, input") !== null;
  look();
}

/**
 * Starts a step, and gives the point to click for it, if there is one.
 * @param {number | string} target The index of a square, or the label of a control.
 * @param {number} seed
 */
function aim(target, seed) {
  startStep(seed);
  const element = typeof target === "number" ? findBoard()?.[target] : findControls().get(target);
  if (element instanceof HTMLOptionElement) return choose(element);
  return element && centreOf(element);
}

/** @param {unknown} message */
function showDialog(message = "") {
  look(`${message}`.toWellFormed().split("\n"));
}

const reportUncaught = (/** @type {string} */ text) => tttReport(JSON.stringify({ Error: text.toWellFormed() }));
addEventListener("error", ({ message, filename, lineno }) => {
  const file = filename.replace(`${origin}/`, "") || "the page";
  reportUncaught(`${message.replace(/^Uncaught /, "")}, at line ${lineno} of ${file}`);
});
addEventListener("unhandledrejection", ({ reason }) => {
  // The browser's own refusals, such as to play a sound, differ from machine to machine.
  if (!(reason instanceof DOMException)) reportUncaught(`${reason}`);
});
for (const level of ["log", "info", "debug", "table", "warn"]) Reflect.set(console, level, () => {});
// Vue catches each error in the page's code, and only logs it. Other kinds may be thrown and logged by design.
console.error = (error) => {
  if ("__VUE__" in window && (error instanceof TypeError || error instanceof ReferenceError)) reportUncaught(`${error}`);
};

Object.assign(window, {
  alert: showDialog,
  confirm: (/** @type {unknown} */ message) => (showDialog(message), true),
  prompt(message = "", suggested = "") {
    showDialog(message);
    return suggested || (/\bX\b.{1,6}\bO\b/i.test(message) ? "X" : playerNames[prompts++ % playerNames.length]);
  },
  tttPage: {
    settle,
    aim,
    answer,
    hurry,
    fillInNames,
    startGame(/** @type {number} */ seed) {
      localStorage.clear();
      sessionStorage.clear();
      startStep(seed);
    },
    click(/** @type {number | string} */ target, /** @type {number} */ seed) {
      const point = aim(target, seed);
      if (point) clickAt(point);
      return settle();
    },
    menu: () => ({
      labels: [...findControls().keys()],
      state: `${document.body?.outerHTML} ${[...document.querySelectorAll(":checked")].map((it) => it.outerHTML)}`.toWellFormed(),
      has_canvas: document.querySelector("canvas") !== null,
    }),
  },
});
