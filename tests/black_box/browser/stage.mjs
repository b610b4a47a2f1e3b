// The browser, a server for each scene, and what scenes do with a page. They wait for things to
// happen, never for time to pass.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

export const require = createRequire(import.meta.url);
const { chromium, firefox } = require("playwright-core");
const [ttt, executablePath] = process.argv.slice(2);

// This channel drives a stock Firefox, by WebDriver BiDi.
export const browser = await (executablePath.includes("firefox")
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath }));

export const server = {
  async start(port = this.port) {
    this.child = spawn(ttt, ["serve", "--port", port, "--seed", "1"], { stdio: ["ignore", "pipe", "ignore"] });
    [this.url] = await once(createInterface(this.child.stdout), "line");
    this.port = new URL(this.url).port;
  },
  async stop() {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
  },
};

export let context;

/** Presses happen at the time that the scene says, so that load cannot part a double press. */
function stopEventClock() {
  globalThis.eventTime = 0;
  const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: globalThis.eventTime });
  for (const type of ["mousedown", "click"]) addEventListener(type, stamp, { capture: true });
}

/** The next press comes this long after the one before. */
export const after = (page, ms) => page.evaluate(`eventTime += ${ms}`);

/** Plays a scene, which fails too if the page throws or asks another site for anything. */
export async function perform(scene) {
  await server.start("0");
  const troubles = [];
  try {
    context = await browser.newContext();
    context.setDefaultTimeout(120_000);
    context.on("weberror", (event) => troubles.push(event.error()));
    context.on("request", (request) => request.url().startsWith(server.url) || troubles.push(request.url()));
    // However long a scene holds up a request, the page does not give up on it.
    await context.addInitScript("AbortSignal.timeout = () => new AbortController().signal");
    await context.addInitScript(stopEventClock);
    await scene();
  } finally {
    await server.stop();
    await context.close();
    assert.deepEqual(troubles, []);
  }
}

/** Waits until all that was asked for is done, and the bot has replied. */
export const settled = (page) => page.locator('#board[aria-busy="false"] button').first().waitFor({ state: "attached" });
export const square = (page, row, col) => page.locator(`#board [data-row="${row}"][data-col="${col}"]`);
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
export const marks = (page) => page.$$eval("#board button", (all) => all.map((button) => button.dataset.mark || ".").join(""));

/** Waits for these marks, and checks that they stay once the page has settled. */
export async function shows(page, expected) {
  const drawn = (marks) => [...document.querySelectorAll("#board button")].map((button) => button.dataset.mark || ".").join("") === marks;
  await page.waitForFunction(drawn, expected, { polling: 20 }).catch(() => {});
  await settled(page);
  assert.equal(await marks(page), expected);
}

export async function open(address, [width, height] = []) {
  const page = await context.newPage();
  if (width) await page.setViewportSize({ width, height });
  await page.goto(new URL(address, server.url).href);
  await settled(page);
  return page;
}

export async function press(page, name) {
  await after(page, 1000);
  await page.getByRole("button", { name }).click();
  await settled(page);
}

export async function play(page, ...moves) {
  for (const [row, col] of moves) await press(page, `Row ${row}, column ${col}: free`);
}

export async function choose(page, selector, value) {
  await page.selectOption(selector, value);
  await settled(page);
}

export async function paste(page, text) {
  await page.fill("#text", text);
  await press(page, "Judge");
}

export async function copy(page, what) {
  await press(page, `Copy ${what}`);
  return page.inputValue("#copied");
}

/** The Game form's opponent, level, rows, columns and marks in a row. */
export const settings = (page) => page.$$eval("#setup :is(select, input)", (fields) => fields.map(({ value }) => value).join(" "));

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** From now on, the page's timers run only when the scene lets them. The scene must have installed a clock. */
export async function stopClock(page) {
  await context.clock.pauseAt((await page.evaluate("Date.now()")) + 3_600_000);
}

/** Holds up the page's requests to these routes, until the function that it gives is called. */
export async function hold(page, routes) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(routes, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** LeetCode's first two examples: A wins, and B wins. */
export const A_WINS = "[[0,0],[2,0],[1,1],[2,1],[2,2]]";
export const B_WINS = "[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]";

/** LeetCode 348's two lists. */
export const calls = (n, ...moves) => `${JSON.stringify(["TicTacToe", ...moves.map(() => "move")])}\n${JSON.stringify([[n], ...moves])}`;
