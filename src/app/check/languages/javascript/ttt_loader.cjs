// Runs a JavaScript file from our copy of it, as if it lay where its author keeps it. It is the body
// of a function, and `tttImport` stands for `import`.
//
// As a program, its arguments are `check` or `run`, the file's name in stacks, and the user's file.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");

// The solution may assign to any global, if only by leaving out a `let`.
/* eslint no-redeclare: ["error", { "builtinGlobals": false }] */
const { Buffer } = globalThis;

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname", "tttImport", "tttMeta", "tttAt"];
const LIBRARY_MISSING = 252;
const exit = process.exit.bind(process);
const COPY = path.join(__dirname, "ttt_source.js");
const [shownName, usersFile] = process.argv.slice(-2);
const text = fs.readFileSync(COPY, "utf8");
const plainRequire = Module.createRequire(usersFile);

/**
 * Writes at once. Node would queue it until the event loop runs, which in a driver it never does.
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

/**
 * `require`, from the user's folder. TypeScript names a file by what it would be compiled to.
 * @param {string} id
 * @returns {any}
 */
function usersRequire(id) {
  const typed = path.join(usersFile, "..", `${id.replace(/\.js$/, "")}.ts`);
  return plainRequire(id.startsWith(".") && usersFile.endsWith("ts") && fs.existsSync(typed) ? typed : id);
}

/**
 * The package for want of which `error` was thrown. A path to a file of one's own is none, and nor
 * is a wrong name within a package that is here.
 * @param {any} error
 * @returns {string | undefined}
 */
function missingPackage(error) {
  if (!["MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"].includes(error?.code)) return undefined;
  const name = /^Cannot find \w+ '((@[\w.-]+\/)?\w[\w.-]*)/.exec(error.message)?.[1];
  // Node has no folders to search for a module of its own.
  const folders = name && plainRequire.resolve.paths(name);
  return folders && !folders.some((folder) => fs.existsSync(path.join(folder, name))) ? name : undefined;
}

/**
 * If `error` is for want of a package, names that and exits.
 * @param {unknown} error
 */
function exitIfMissing(error) {
  const name = missingPackage(error);
  if (!name) return;
  fs.writeSync(2, `\nttt-missing npm ${name}\n`);
  exit(LIBRARY_MISSING);
}

/** @returns {any} What esbuild wrote of where each line came from, if the file was TypeScript. */
function sourceMap() {
  return fs.existsSync(`${COPY}.map`) && { ...JSON.parse(fs.readFileSync(`${COPY}.map`, "utf8")), sources: [usersFile] };
}

/**
 * The line of the user's file that a line of the copy came from.
 * @param {number} line
 * @param {number} column
 * @returns {number}
 */
function usersLine(line, column = Infinity) {
  const map = sourceMap();
  /** @type {any} */
  const entry = map && new Module.SourceMap(map).findEntry(line - 1, column - 1);
  return entry ? (entry.originalLine ?? 0) + 1 : line;
}

/**
 * `error` and its stack, at the user's lines and without our frames.
 * @param {unknown} error
 * @returns {string}
 */
function explained(error) {
  return util
    .inspect(error)
    .replace(/\n +at .*(ttt_\w+\.cjs|node:).*/g, "")
    .replace(/(ttt_source\.js):(\d+):(\d+)/g, (_, file, line, column) => `${file}:${usersLine(+line, +column)}`);
}

/**
 * @param {string} body
 * @returns {Function} It is async only if it has to be, so that a syntax error is as Node has it.
 */
function compile(body) {
  let filename = shownName;
  const map = shownName === usersFile && sourceMap();
  if (map) {
    // A debugger finds the user's TypeScript by this.
    body += `\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
    filename = COPY;
  }
  try {
    return vm.compileFunction(body, PARAMETERS, { filename });
  } catch (error) {
    if (!/\bawait\b/.test(/** @type {Error} */ (error).stack ?? "")) throw error;
    return vm.runInThisContext(`(async function (${PARAMETERS}) {\n${body}\n})`, { filename, lineOffset: -1 });
  }
}

/**
 * What `import` would give.
 * @param {string} id
 * @returns {Promise<object>}
 */
async function load(id) {
  try {
    const found = usersRequire(id);
    return found?.__esModule || util.types.isModuleNamespaceObject(found) ? found : { __proto__: found, default: found };
  } catch (error) {
    if (!/** @type {NodeJS.ErrnoException} */ (error).code?.startsWith("ERR_REQUIRE_")) throw error;
    return import(plainRequire.resolve(id));
  }
}

/**
 * Runs `body`, and gives what it returns.
 * @param {string} body
 * @param {{ exports: any }} module
 * @param {boolean} isMain
 * @param {(statement: number) => void} [tttAt]
 * @returns {any}
 */
function run(body, module, isMain, tttAt) {
  const [dirname, url] = [path.dirname(usersFile), require("node:url").pathToFileURL(usersFile).href];
  const meta = { url, dirname, filename: usersFile, main: isMain };
  const requireHere = Object.assign(usersRequire, plainRequire, { main: isMain ? module : require.main });
  return compile(body).call(module.exports, module.exports, requireHere, module, usersFile, dirname, load, meta, tttAt);
}

// TypeScript beside the file is stripped of its types as it is loaded: by esbuild, or else by Node itself.
const hasEsbuild = () => `${process.env.PATH}`.split(":").some((folder) => fs.existsSync(path.join(folder, "esbuild")));
if (!("stripTypeScriptTypes" in Module) || hasEsbuild()) {
  require.extensions[".ts"] = (/** @type {any} */ module, /** @type {string} */ file) => {
    // Given a path, it would look for settings in each folder above, which the sandbox refuses.
    const flags = ["--loader=ts", "--format=cjs", "--platform=node", "--target=es2022", "--log-level=error"];
    const options = { input: fs.readFileSync(file), encoding: /** @type {const} */ ("utf8") };
    module._compile(require("node:child_process").execFileSync("esbuild", [`--sourcefile=${file}`, ...flags], options), file);
  };
}
// With it, `console.log` would colour an answer that is a number.
delete process.env.FORCE_COLOR;

module.exports = { text, write, usersRequire, usersLine, missingPackage, exitIfMissing, explained, compile, run };

if (require.main === module) {
  const isCheck = process.argv[2] === "check";
  process.argv.splice(1, Infinity, usersFile);
  process.on("uncaughtException", (error) => {
    if (process.listenerCount("uncaughtException") > 1) return;
    exitIfMissing(error);
    fs.writeSync(2, `${explained(error)}\n`);
    process.exit(1);
  });
  if (isCheck) compile(text);
  else run(text, { exports: {} }, true);
}
