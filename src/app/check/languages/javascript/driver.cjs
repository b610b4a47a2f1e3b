// Calls a JavaScript solution. Arguments: what it takes, what it gives, its name, whether it is a
// method, its line, the name that it or its class has in the file, and then the loader's two.
"use strict";

const fs = require("node:fs");
const util = require("node:util");
const loader = require("./ttt_loader.cjs");

// The solution may assign to any global, if only by leaving out a `let`.
/* eslint no-redeclare: ["error", { "builtinGlobals": false }] */
const { Array, Buffer, Error, process } = globalThis;
const { write } = loader;

const OFFSET = 16;
const NEWLINE = 10;
const [STEPPED, DRY] = [1, 2];
const OUT_OF_MEMORY = 251;
const [takes, gives, name, method, line, target] = process.argv.splice(2);
const TYPE = { integer: "number", boolean: "boolean" }[gives] ?? "string";
const mayThrow = gives === "text_or_error";
const exit = process.exit.bind(process);

/** What LeetCode has in scope, by the package that it comes from. */
const SUPPLIED = {
  lodash: ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
};

/** The answers not yet sent. */
let batch = "";

/** @param {string} last */
function send(last) {
  write(4, batch + last);
  batch = "";
}

/**
 * Makes `name` a global that is fetched from `library` when it is first read.
 * @param {string} name
 * @param {string} library
 */
function supply(name, library) {
  const set = (/** @type {unknown} */ value) => {
    Object.defineProperty(globalThis, name, { value, writable: true });
    return value;
  };
  const get = () => set(name === "_" ? loader.usersRequire(library) : loader.usersRequire(library)[name]);
  Object.defineProperty(globalThis, name, { configurable: true, get, set });
}

/**
 * Runs the file.
 * @returns {Promise<[any, string]>} The solution, and which statements had to be left out.
 */
async function load() {
  const outermost = target.split(".")[0];
  const finder = `\n;return () => typeof ${outermost} === "undefined" ? null : ${target};`;
  const run = async (/** @type {string} */ body, /** @type {(at: number) => void} */ tttAt = () => {}) => {
    const module = { exports: /** @type {any} */ ({}) };
    const find = await loader.run(body + finder, module, false, tttAt);
    return find?.() ?? module.exports[name] ?? module.exports.default ?? module.exports;
  };
  try {
    return [await run(loader.text), ""];
  } catch {
    const supplied = Object.values(SUPPLIED).flat();
    return require("./ttt_salvage.cjs").salvage(run, { name: outermost, line: +line, supplied });
  }
}

/**
 * @param {Buffer} bytes
 * @param {number} start
 * @param {number} end
 * @returns {number[][] | string[]}
 */
function argument(bytes, start, end) {
  if (takes === "texts") return bytes.toString("latin1", start, end).split("\t");
  const width = bytes[start] - OFFSET;
  const rows = new Array((end - start - 1) / width);
  for (let row = 0, at = start + 1; at < end; row++, at += width) {
    // Pairs are most of the work, and a literal is the fastest way to make one.
    if (width === 2) rows[row] = [bytes[at] - OFFSET, bytes[at + 1] - OFFSET];
    else rows[row] = Array.from(bytes.subarray(at, at + width), (byte) => byte - OFFSET);
  }
  return rows;
}

/**
 * @param {string} text
 * @returns {string}
 */
function oneLine(text) {
  return text.includes("\n") ? text.replaceAll("\n", "\\n") : text;
}

/**
 * `result` as an answer. One of the wrong type names its type, so it cannot pass for right.
 * @param {any} result
 * @returns {string}
 */
function spelled(result) {
  if (typeof result === TYPE && !(mayThrow && result.startsWith("error:"))) return oneLine(`${result}`);
  const shown = util.inspect(result).replace(/\s*\n\s*/g, " ");
  return result === null || result === undefined ? shown : `${shown} (${typeof result})`;
}

/**
 * @param {any} found
 * @returns {(bytes: Buffer, start: number, end: number) => string}
 */
function functionCaller(found) {
  const needsObject = method && typeof found[name] !== "function";
  /** @type {unknown} */
  let result;
  return (bytes, start, end) => {
    const given = argument(bytes, start + 1, end);
    try {
      const owner = needsObject ? new found() : found;
      if (bytes[start] !== DRY + OFFSET) result = method ? owner[name](given) : found(given);
      return spelled(result);
    } catch (error) {
      // The engine's own errors are crashes, and no answers.
      const isCrash = error instanceof TypeError || error instanceof ReferenceError || loader.missingPackage(error);
      if (!mayThrow || isCrash || !(error instanceof Error)) throw error;
      return oneLine(`error: ${error.message}`);
    }
  };
}

/**
 * @param {any} Class
 * @returns {(bytes: Buffer, start: number, end: number) => string}
 */
function methodCaller(Class) {
  return (bytes, start, end) => {
    const pace = bytes[start] - OFFSET;
    const object = new Class(bytes[start + 1] - OFFSET);
    let dots = "";
    for (let at = start + 2; at < end; at += 3) {
      const result =
        pace === DRY ? 0 : object[name](bytes[at] - OFFSET, bytes[at + 1] - OFFSET, bytes[at + 2] - OFFSET);
      if (result !== 0) return dots + spelled(result);
      if (pace === STEPPED) send(".");
      else dots += ".";
    }
    return dots;
  };
}

async function serve() {
  for (const [library, names] of Object.entries(SUPPLIED)) names.forEach((name) => supply(name, library));
  process.exit = (code) => {
    throw Object.assign(new Error(`process.exit(${code ?? ""}) was called`), { code: "exit" });
  };
  const [found, leftOut] = await load();
  process.exit = exit;
  const play = takes === "object" ? methodCaller(found) : functionCaller(found);
  send(`${leftOut}\n`);

  const bytes = Buffer.alloc(1 << 18);
  for (let held = 0, read; (read = fs.readSync(3, bytes, held, bytes.length - held, null)); ) {
    let start = 0;
    for (let end = held; end < held + read; end++) {
      if (bytes[end] !== NEWLINE) continue;
      if (end === start) {
        send("\n");
      } else {
        const answer = play(bytes, start, end);
        batch += `${answer}\n`;
      }
      start = end + 1;
    }
    held = bytes.copy(bytes, 0, start, held + read);
  }
  // What the file has left waiting, such as a reader of input, never runs.
  exit(0);
}

process.stdout.write = process.stderr.write = (/** @type {string | Uint8Array} */ text) =>
  write(1, text);
serve().catch((error) => {
  loader.exitIfMissing(error);
  write(2, `${loader.explained(error)}\n`);
  exit(/allocation failed/.test(error?.message) ? OUT_OF_MEMORY : 1);
});
