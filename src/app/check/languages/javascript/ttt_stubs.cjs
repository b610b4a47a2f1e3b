// Stubs a browser's page and the keyboard.
//
// A stub ignores writes. What it would have returned is unknown, so a read is refused. No
// object can see itself tested by `if` or `===`, so only what is listed here is taken for a write.
"use strict";

const words = (/** @type {string} */ text) => new Set(text.split(/\s+/));

/** Properties that lead to another part of the page. */
const PARTS = words("body head documentElement style classList dataset children parentElement parentNode");
/** Methods that find or make a part of the page. */
const FINDERS = words(`querySelector querySelectorAll getElementById getElementsByClassName
  getElementsByTagName createElement createTextNode getContext`);
/** Methods that are called for what they do. */
const COMMANDS = words(`addEventListener removeEventListener add remove toggle append appendChild prepend
  removeChild replaceChildren setAttribute removeAttribute setProperty insertAdjacentHTML focus blur play pause
  setItem removeItem beginPath moveTo lineTo arc stroke fill fillRect clearRect fillText`);
/** Packages that wait for a person to type. */
const PROMPTS = words("prompt-sync readline-sync");

/** What has been asked of the stubs. */
const use = {
  ever: false,
  refusal: "",
  /** @type {Set<object>} Parts that were found and then never written to, so perhaps tested. */
  unused: new Set(),
  /** @type {Set<object>} */
  timers: new Set(),
};

/**
 * @param {string} what
 * @returns {never}
 */
function refuse(what) {
  use.refusal = what;
  throw Object.assign(new Error(what), { toString: () => what });
}

function recordCall() {
  use.ever = true;
}

/** @returns {object} A part of the page. */
function stub() {
  const read = (/** @type {string} */ what) => refuse(`it reads ${what} from the page`);
  /** @type {object} */
  const part = new Proxy(
    {},
    {
      get(_, name) {
        useUp(part);
        if (typeof name !== "string") return read("something");
        if (PARTS.has(name) || /^\d+$/.test(name)) return found();
        if (FINDERS.has(name)) return found;
        return COMMANDS.has(name) ? (/** @type {object[]} */ ...given) => given.forEach(useUp) : read(`\`${name}\``);
      },
      set: () => useUp(part),
      has: () => read("something"),
      ownKeys: () => read("something"),
    },
  );
  return part;
}

/** @returns {object} */
function found() {
  const part = stub();
  use.unused.add(part);
  return part;
}

/**
 * @param {object} part
 * @returns {true}
 */
function useUp(part) {
  recordCall();
  use.unused.delete(part);
  return true;
}

/**
 * A timer that takes no time. One that is set before `start` never runs.
 * @param {Function} work
 * @param {unknown} _delay
 * @param {unknown[]} given
 * @returns {object}
 */
function setTimer(work, _delay, ...given) {
  const timer = setImmediate(() => use.timers.delete(timer) && work(...given));
  use.timers.add(timer);
  return timer;
}

function install() {
  const readInput = () => refuse("it reads input");
  const clearTimer = (/** @type {object} */ timer) => void use.timers.delete(timer);
  Object.assign(globalThis, {
    window: globalThis,
    document: stub(),
    location: stub(),
    localStorage: stub(),
    sessionStorage: stub(),
    Audio: stub,
    Image: stub,
    alert: recordCall,
    addEventListener: recordCall,
    prompt: readInput,
    confirm: readInput,
    setTimeout: setTimer,
    setInterval: setTimer,
    requestAnimationFrame: setTimer,
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
  });
  /** @type {any} */
  const modules = require("node:module");
  const load = modules._load;
  modules._load = (/** @type {string} */ id, /** @type {unknown[]} */ ...rest) =>
    PROMPTS.has(id) ? readInput() : load(id, ...rest);
}

/** Starts to watch one call. */
function start() {
  use.refusal = "";
  use.unused.clear();
  use.timers.clear();
}

/** @returns {string} Why the answer of that call cannot be trusted, if it cannot. */
function doubt() {
  if (use.refusal) return use.refusal;
  if (use.unused.size > 0) return "it looks for something on the page";
  return use.timers.size > 0 ? "it leaves work to a timer" : "";
}

module.exports = { use, install, start, doubt };
