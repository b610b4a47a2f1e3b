// Loads a file that throws, by leaving out the statements at fault.
"use strict";

const util = require("node:util");
const loader = require("./ttt_loader.cjs");

/** @typedef {{ first: number, last: number, code: string }} Statement */
/** @typedef {{ name: string, line: number, supplied: string[] }} Solution */

/** A line that goes on with the statement before it, or one that may if that has no semicolon. */
const [CLAUSE, OPERATOR] = [/^\s*(else|catch|finally)\b/, /^\s*[-+*%.,?:&|=<>([`]/];

const DECLARATION = /^\s*(const|let|var)\b/;
const IMPORT = /\b(require|tttImport)\(/;
const READS_INPUT = /\bstdin\b|\bargv\b|Sync\(/;

/**
 * The file's top-level statements, as runs of whole lines. One ends where all up to there compiles.
 * @returns {Statement[]}
 */
function statements() {
  const lines = loader.text.split("\n");
  const all = [];
  const hasCode = (/** @type {string} */ line) => !/^\s*(\/\/.*|\/\*.*\*\/\s*)?$/.test(line);
  for (let start = 0, end = 1; end <= lines.length; end++) {
    const [code, next] = [lines.slice(start, end).join("\n"), lines.slice(end).find(hasCode) ?? ""];
    const isClosed = /;\s*(\/\/.*)?$|^\s*((async )?function|class|\/[/*])|^\s*$/.test(code);
    if (CLAUSE.test(next) || (OPERATOR.test(next) && !isClosed)) continue;
    try {
      loader.compile(code);
    } catch {
      if (end < lines.length) continue;
    }
    all.push({ first: start + 1, last: end, code });
    start = end;
  }
  return all;
}

/**
 * Runs the file again and again, each time without the statement that failed last.
 * @param {(body: string, tttAt: (statement: number) => void) => Promise<any>} run
 * @param {Solution} solution
 * @returns {Promise<[any, string]>} What `run` gave in the end, and which statements were left out.
 */
async function salvage(run, solution) {
  const all = statements();
  /** @type {Map<number, any>} */
  const leftOut = new Map();
  for (let at = 0; ; ) {
    const body = all.map(({ code }, index) => {
      if (leftOut.has(index)) return `;${code.replace(/.+/g, "")}`;
      // Nothing may come before "use strict".
      return /^\s*(["']use |\/[/*]|$)/.test(code) ? code : `;tttAt(${index}); ${code}`;
    });
    try {
      const found = await run(body.join("\n"), (index) => (at = index));
      return [found, firstLine([...leftOut].map(([index, error]) => ({ ...all[index], error })))];
    } catch (error) {
      if (leftOut.has(at) || !mayLeaveOut(all.slice(0, at + 1), error, leftOut.size > 0, solution)) throw error;
      leftOut.set(at, error);
      if (loader.missingPackage(error) || IMPORT.test(all[at].code)) poison(all[at], error, solution.supplied);
    }
  }
}

/**
 * Has the names that a statement would have declared throw its `error` again, if they are ever used.
 * They must not fall back on those that LeetCode has `supplied`.
 * @param {Statement} statement
 * @param {unknown} error
 * @param {string[]} supplied
 */
function poison({ code }, error, supplied) {
  const get = () => {
    throw error;
  };
  const names = DECLARATION.test(code) ? code.replace(DECLARATION, "").split("=")[0].match(/[\w$]+/g) : [];
  for (const name of names ?? []) {
    if (supplied.includes(name) || !(name in globalThis)) Reflect.defineProperty(globalThis, name, { get });
  }
}

/**
 * Whether a statement that threw may be left out. The solution must load. So must what is on the
 * way to it, as on LeetCode, but for what this machine lacks, tests, and reads of input.
 * @param {Statement[]} soFar The statements up to that one.
 * @param {any} error
 * @param {boolean} isLater Whether it may need one that has been left out.
 * @param {Solution} solution
 * @returns {boolean}
 */
function mayLeaveOut(soFar, error, isLater, { name, line }) {
  const { first, last, code } = soFar[soFar.length - 1];
  const isTest = new RegExp(`\\b${name}\\b`).test(code);
  // What it declares will be missed if it is needed. A change to a table would not be.
  if (loader.missingPackage(error) && !(isTest || DECLARATION.test(code) || IMPORT.test(code))) return false;
  if (loader.usersLine(first) > line) return !new RegExp(`^\\s*(var )?${name}(\\.\\w+)* *=[^=]`).test(code);
  if (loader.usersLine(last) >= line) return false;
  return isLater || isTest || Boolean(error?.code) || soFar.some((statement) => READS_INPUT.test(statement.code));
}

/**
 * The lines of each statement that was left out, and after a tab the first one's error.
 * @param {{ first: number, last: number, error: unknown }[]} leftOut
 * @returns {string}
 */
function firstLine(leftOut) {
  if (leftOut.length === 0) return "";
  const spans = leftOut.map(({ first, last }) => `${loader.usersLine(first)}-${loader.usersLine(last)}`);
  return `${spans.join(" ")}\t${util.format("%s", leftOut[0].error).split("\n")[0]}`;
}

module.exports = { salvage };
