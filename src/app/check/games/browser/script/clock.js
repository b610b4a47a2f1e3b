// Time and chance in the page. The files of this folder run as one script, before the page's own.
/* global isUntouched, look */
/* exported real, startStep, noteChange, runNextTimer, isBusy, hasDrawnAtRandom, isLate, hurry */

/** How long a step waits, in ms of the page's time, for the timers that it set itself. It is less
 * than the 5 s that the most hurried games allow for a move, and starts anew when the board changes. */
const QUIET = 4500;
/** How long it waits for older timers, such as a game loop or a countdown. */
const BACKGROUND = 1000;
const LONGEST_STEP = 15000;
const FRAME = isUntouched ? 16 : 50;
/** What a browser makes of a repeated timer with no delay. */
const SHORTEST_DELAY = 4;

const real = {
  setTimeout: window.setTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  fetch: window.fetch.bind(window),
  now: performance.now.bind(performance),
  Date,
};

/** @typedef {{ startedAt: number, changedAt: number }} Step A load or a click, and what follows. */
/** @typedef {{ run: () => void, delay: number, repeats: boolean, cause: Step }} Timer */

/** @type {Map<number, Timer & { due: number }>} */
const timers = new Map();
let lastId = 0;
/** The page's time. Only timers move it, so a busy machine changes no game. */
let clock = 0;
/** How far that has put the page's dates ahead. */
let skipped = 0;
/** @type {Step} */
let step = { startedAt: 0, changedAt: 0 };
/** The step that the running code stems from. */
let cause = step;
/** Requests to a server or a worker that are yet to be answered. */
let unanswered = 0;
let randomState = 0;
let hasDrawn = false;
let quietTime = QUIET;

/** @param {number} seed */
function startStep(seed) {
  cause = step = { startedAt: clock, changedAt: clock };
  [randomState, hasDrawn] = [seed, false];
}

const noteChange = () => void (step.changedAt = clock);
const hasDrawnAtRandom = () => hasDrawn;
const isBusy = () => unanswered > 0;
const isLate = () => clock > step.startedAt + BACKGROUND;
const hurry = () => void (quietTime = BACKGROUND);

/**
 * @param {number} id
 * @param {Timer} timer
 */
function arm(id, timer) {
  timers.set(id, { ...timer, due: clock + Math.max(timer.delay, SHORTEST_DELAY) });
  if (isUntouched) real.setTimeout(() => fire(id), timer.delay);
  return id;
}

/** @param {number} id */
function fire(id) {
  const timer = timers.get(id);
  if (!timer) return;
  look();
  if (!isUntouched) skipped += Math.max(timer.due - clock, 0);
  [clock, cause] = [Math.max(clock, timer.due), timer.cause];
  timers.delete(id);
  if (timer.repeats) arm(id, timer);
  try {
    timer.run();
  } catch (error) {
    reportError(error);
  }
}

/** Skips to the next timer, or waits a little for it. It gives false if none is worth the wait. */
async function runNextTimer() {
  const own = Math.min(step.changedAt + quietTime, step.startedAt + LONGEST_STEP);
  const pending = [...timers].sort(([, one], [, other]) => one.due - other.due);
  const older = step.startedAt + BACKGROUND;
  if (pending.every(([, timer]) => timer.due > (timer.cause === step ? own : older))) return false;
  if (isUntouched) await new Promise((resolve) => real.setTimeout(resolve, FRAME));
  else fire(pending[0][0]);
  return true;
}

/** @param {boolean} repeats */
function timerSetter(repeats) {
  return (/** @type {unknown} */ handler, delay = 0, /** @type {unknown[]} */ ...given) => {
    const run = () => (typeof handler === "function" ? handler.apply(window, given) : window.eval(`${handler}`));
    return arm(++lastId, { run, delay: Number(delay) || 0, repeats, cause });
  };
}

const cancel = (/** @type {number} */ id) => void timers.delete(Number(id));
const setOnce = timerSetter(false);
const dateNow = () => real.Date.now() + Math.round(skipped);
performance.now = () => real.now() + skipped;

Object.assign(window, {
  setTimeout: setOnce,
  setInterval: timerSetter(true),
  requestAnimationFrame: (/** @type {FrameRequestCallback} */ draw) => setOnce(() => draw(real.now() + skipped), FRAME),
  clearTimeout: cancel,
  clearInterval: cancel,
  cancelAnimationFrame: cancel,
  Date: new Proxy(Date, {
    construct: (target, given, derived) => Reflect.construct(target, given.length > 0 ? given : [dateNow()], derived),
    get: (target, name) => (name === "now" ? dateNow : Reflect.get(target, name)),
  }),
  fetch(/** @type {RequestInfo} */ request, /** @type {RequestInit} */ options) {
    unanswered++;
    return real.fetch(request, options).finally(() => unanswered--);
  },
  Worker: class extends Worker {
    /** @param {[any, any?]} given */
    postMessage(...given) {
      unanswered++;
      this.addEventListener("message", () => unanswered--, { once: true });
      super.postMessage(...given);
    }
  },
});

// Mulberry32.
Math.random = () => {
  hasDrawn = true;
  randomState = (randomState + 0x6d2b79f5) | 0;
  let bits = Math.imul(randomState ^ (randomState >>> 15), randomState | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
};

const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) => {
  hasDrawn = true;
  return getRandomValues(array);
};
