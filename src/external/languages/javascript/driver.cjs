// Puts games to a JavaScript solution. Arguments: the problem, the function's name, whether it is
// a method, the line that defines it if the file has tests of its own, and the user's folder.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const util = require("node:util");

const OFFSET = 16;
const NEWLINE = 10;
const [problem, name, method, definedOn, folder] = process.argv.splice(2);
const exit = process.exit.bind(process);
/** @type {any} */
const globals = globalThis;

/** The answers not yet sent. */
let batch = "";

/**
 * Writes at once. Node would queue it until the event loop runs, which here it never does.
 * @param {number} descriptor
 * @param {string | Uint8Array} text
 * @returns {boolean}
 */
function write(descriptor, text) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += fs.writeSync(descriptor, bytes, at);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
  return true;
}

/** @param {string} last */
function send(last) {
  write(4, batch + last);
  batch = "";
}

/**
 * Runs the file, and gives a remark on what failed.
 * @returns {string}
 */
function load() {
  let remark = "";
  const usersRequire = Module.createRequire(path.join(folder, "solution.js"));
  const source = path.join(__dirname, "ttt_source.cjs");
  const plainRequire = Module.prototype.require;
  /** @type {any} */ (Module.prototype).require = function (/** @type {string} */ id) {
    if (this.filename !== source) return plainRequire.call(this, id);
    try {
      return usersRequire(id);
    } catch {
      remark = `Went on without the module ${id}, which did not load.`;
      return {};
    }
  };
  // LeetCode supplies lodash. It is there if the user has installed it.
  Object.defineProperty(globals, "_", {
    configurable: true,
    get: () => usersRequire("lodash"),
    set(value) {
      Object.defineProperty(globals, "_", { value, writable: true });
    },
  });
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ""}) was called`);
  };
  try {
    globals.tttExports = require(source);
  } catch (error) {
    // Stopped short of the definition to judge, the file would offer an earlier attempt in its place.
    const lines = util.inspect(error).match(/(?<=ttt_source\.\w+:)\d+/g);
    if (!definedOn || Number(lines?.at(-1)) < Number(definedOn)) throw error;
    remark = `Went on after the file's own test code failed: ${error}`.split("\n")[0];
  }
  process.exit = exit;
  return remark;
}

/**
 * @param {any} found
 * @returns {(bytes: Buffer, start: number, end: number) => string}
 */
function findWinner(found) {
  const needsObject = method && typeof found[name] !== "function";
  return (bytes, start, end) => {
    const moves = [];
    for (let at = start; at < end; at++) {
      const cell = bytes[at] - OFFSET;
      moves.push([(cell / 3) | 0, cell % 3]);
    }
    const result = method ? (needsObject ? new found() : found)[name](moves) : found(moves);
    if (typeof result !== "string") return shown(result);
    return result.includes("\n") ? result.replaceAll("\n", "\\n") : result;
  };
}

/**
 * @param {any} Board
 * @returns {(bytes: Buffer, start: number, end: number) => string}
 */
function design(Board) {
  return (bytes, start, end) => {
    const board = new Board(bytes[start] - OFFSET);
    const step = bytes[start + 2] > OFFSET;
    let player = bytes[start + 1] - OFFSET;
    let dots = "";
    for (let at = start + 3; at < end; at += 2, player = 3 - player) {
      const result = board[name](bytes[at] - OFFSET, bytes[at + 1] - OFFSET, player);
      if (result !== 0) return dots + (typeof result === "number" ? result : shown(result));
      if (step) send(".");
      else dots += ".";
    }
    return dots;
  };
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function shown(value) {
  return util.inspect(value).replace(/\s*\n\s*/g, " ");
}

function serve() {
  const remark = load();
  const exported = globals.tttExports;
  const found = globals.tttFind() ?? exported?.[name] ?? exported;
  const play = problem === "1275" ? findWinner(found) : design(found);
  send(`${remark}\n`);

  const bytes = Buffer.alloc(1 << 16);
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
}

process.stdout.write = process.stderr.write = (/** @type {string | Uint8Array} */ text) =>
  write(1, text);
try {
  serve();
} catch (error) {
  write(1, `${util.inspect(error).replace(/\n +at .*(ttt_driver|node:).*/g, "")}\n`);
  exit(1);
}
