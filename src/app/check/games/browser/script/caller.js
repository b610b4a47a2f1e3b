// Runs the code of `--call` in the page's global scope.
/* global startStep, runNextTimer */
/* exported answer */

const CALL = "ttt_call";
/** Runs code that sees the given names in place of the page's own, and gives its last value. */
const WITH_GIVEN_NAMES = "(tttCode, { cells, grid, mark, other }) => eval(tttCode)";
/** The page's own variables, for those that a given name hides. */
const own = new Proxy(
  {},
  {
    get: (_, name) => window.eval(String(name)),
    set: (_, name, value) => (window.eval(`(tttValue) => { ${String(name)} = tttValue }`)(value), true),
  },
);

/**
 * Gives a caller's line for each question, up to an error.
 * @param {{ code: string, trial: boolean }[]} questions
 * @param {number} seed
 * @returns {Promise<{ answers: string, error?: string, is_of_call?: boolean }>}
 */
async function answer(questions, seed) {
  if (!("own" in window)) Object.assign(window, { own });
  const call = window.eval(WITH_GIVEN_NAMES);
  let answers = "";
  for (const [at, { code, trial, ...given }] of questions.entries()) {
    startStep(seed + at);
    try {
      const result = await resolved(call(`${code}\n//# sourceURL=${CALL}`, given));
      answers += `=${result ? 1 : 0}${JSON.stringify(result)}\n`;
    } catch (error) {
      if (!trial) return { answers, ...explained(error, code) };
      answers += "=\n";
    }
  }
  return { answers };
}

/**
 * The page's timers run only while a promise waits for them.
 * @param {unknown} result
 */
async function resolved(result) {
  if (!(result instanceof Promise)) return result;
  let isPending = true;
  const stop = () => (isPending = false);
  result.then(stop, stop);
  while (isPending) {
    await new Promise((resolve) => Reflect.get(window, "scheduler").postTask(resolve));
    if (isPending && !(await runNextTimer())) throw new Error("it waits for something that never comes");
  }
  return result;
}

/**
 * Only an error in the page's own code is a crash.
 * @param {any} error
 * @param {string} code
 */
function explained(error, code) {
  const frames = `${error?.stack}`.split("\n").filter((line) => /^ +at .*:\d+:\d+/.test(line));
  const inPage = frames.filter((frame) => frame.includes(origin) && !frame.includes(CALL));
  if (inPage.length === 0) return { error: `--call \`${code}\` has an error: ${error}`, is_of_call: true };
  return { error: [error, ...inPage].join("\n").replaceAll(`${origin}/`, "") };
}
