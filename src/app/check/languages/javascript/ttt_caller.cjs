// Loads a JavaScript file, and runs the code of `--call` in it. Its arguments are the loader's two.
"use strict";

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");
const loader = require("./ttt_loader.cjs");
const { salvage } = require("./ttt_salvage.cjs");
const stubs = require("./ttt_stubs.cjs");

const { write } = loader;
const CANNOT_TELL = 253;
const CALL = "ttt_call";
const CURE = "Start --call by replacing the function that does so.";
/** The file's last line. What it returns runs code in the file's scope. */
const WAY_IN = "\n;return (tttCode, tttValue) => eval(tttCode);";
/** Runs code that sees the given names in place of the file's own, and gives its last value. */
const WITH_GIVEN_NAMES = "(tttCode, { cells, grid, mark, other }) => eval(tttCode)";
const exit = process.exit.bind(process);
process.argv.splice(2);

/** What the statements that were left out threw. A name that one would have imported throws it again. */
const loadingErrors = new Set();

/**
 * @param {string} reason
 * @returns {never}
 */
function giveUp(reason) {
  write(2, `\nttt-cannot-tell ${reason}\n`);
  return exit(CANNOT_TELL);
}

function giveUpIfInDoubt() {
  if (stubs.doubt()) giveUp(`Its answer cannot be known here, since ${stubs.doubt()}. ${CURE}`);
}

/**
 * Runs the file, without the statements that fail.
 * @returns {Promise<[Function, string]>} The way into its scope, and which those statements are.
 */
async function load() {
  const run = async (/** @type {string} */ body, /** @type {(at: number) => void} */ tttAt = () => {}) => {
    try {
      return await loader.run(body + WAY_IN, { exports: {} }, false, tttAt);
    } catch (error) {
      loadingErrors.add(error);
      throw error;
    }
  };
  try {
    return [await run(loader.text), ""];
  } catch {
    // With no line to reach, any statement may be left out.
    return salvage(run, { name: "tttNothing", line: 0, supplied: [] });
  }
}

/**
 * Ends the run. Only an error of the file's own making is a crash.
 * @param {any} error
 * @param {string} code
 * @returns {never}
 */
function explain(error, code) {
  if (stubs.use.refusal) giveUpIfInDoubt();
  if (loadingErrors.has(error) || loader.missingPackage(error)) {
    giveUp(`It needs what cannot be loaded here: ${`${error}`.split("\n")[0]}`);
  }
  const frames = `${error?.stack}`.split("\n").filter((line) => /^ +at .*:\d+:\d+/.test(line));
  const place = frames.find((frame) => !/node:|ttt_(caller|loader)\.cjs/.test(frame));
  if (place?.includes(`${CALL}:`)) giveUp(`--call \`${code}\` has an error: ${error}`);
  if (error instanceof ReferenceError && (loadingErrors.size > 0 || stubs.use.ever)) {
    giveUp(`It stopped with ${error}\nThat may come from the page, or from a line that cannot run here.`);
  }
  write(2, `${loader.explained(error).replace(/\n +at .*(ttt_call|eval at).*/g, "")}\n`);
  return exit(1);
}

/**
 * Each line that is sent. The event loop does not run between them.
 * @returns {Generator<string>}
 */
function* questions() {
  const [bytes, decoder] = [Buffer.alloc(1 << 16), new util.TextDecoder()];
  for (let rest = "", read; (read = fs.readSync(3, bytes)); ) {
    const lines = (rest + decoder.decode(bytes.subarray(0, read), { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** @param {string} code */
function checkSyntax(code) {
  try {
    new vm.Script(code);
  } catch (error) {
    giveUp(`--call \`${code}\` has an error: ${error}`);
  }
}

async function serve() {
  stubs.install();
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ""}) was called`);
  };
  const [inFile, leftOut] = await load();
  const own = new Proxy(
    {},
    {
      get: (_, name) => inFile(name),
      set: (_, name, value) => (inFile(`${String(name)} = tttValue`, value), true),
    },
  );
  Object.assign(globalThis, { own: Reflect.get(globalThis, "own") ?? own });
  const call = inFile(`${WITH_GIVEN_NAMES}\n//# sourceURL=${CALL}`);
  write(4, `${leftOut}\n`);

  let [batch, checked] = ["", ""];
  for (const line of questions()) {
    if (line === "") {
      write(4, `${batch}\n`);
      batch = "";
      continue;
    }
    const { code, trial, ...given } = JSON.parse(line);
    if (code !== checked) checkSyntax((checked = code));
    stubs.start();
    let text = "";
    try {
      const result = await call(`${code}\n//# sourceURL=${CALL}`, given);
      text = (result ? "1" : "0") + util.inspect(result, { showProxy: true }).replace(/\s*\n\s*/g, " ");
      if (text.includes("Proxy [")) stubs.use.refusal ||= "it gives a part of the page";
    } catch (error) {
      if (!trial) explain(error, code);
    }
    if (!trial) giveUpIfInDoubt();
    batch += `${stubs.use.ever ? "~" : "="}${stubs.doubt() ? "" : text}\n`;
  }
  exit(0);
}

process.stdout.write = process.stderr.write = (/** @type {string | Uint8Array} */ text) => write(1, text);
process.on("beforeExit", () => giveUp("It waits for something that never comes, such as input or a click."));
process.on("uncaughtException", (error) => giveUp(`Code that it left to run later stopped with ${error}`));
serve().catch((error) => giveUp(`The file cannot be loaded: ${error}`));
