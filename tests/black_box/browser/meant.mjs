// No move is played that nobody meant.

import assert from "node:assert/strict";

import { centreOf, choose, context, hold, marks, open, play, sees, settled, shows, square, stopClock } from "./stage.mjs";

const EMPTY = ".........";

/** Each way to start a game: the page to open, what to set there, the button, and the board it gives. */
const STARTS = [
  ["/?bot=none", (page) => page.press("#rows", "ArrowUp"), "Start on this board", ".".repeat(12)],
  ["/?bot=none&moves=[[0,0]]", async () => {}, "New game", EMPTY],
  ["/?bot=B&moves=[[0,0],[1,1]]", (page) => choose(page, "#bot", "none"), "Play on from here", "X...O...."],
];

/** Gives the page a touch screen, and gives a way to tap it and wait for what follows. Chromium only. */
async function finger(page) {
  const chromium = await context.newCDPSession(page);
  await chromium.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  return async (x, y) => {
    await page.evaluate(() => {
      globalThis.clicked = new Promise((done) => addEventListener("click", () => done(), { once: true }));
    });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.evaluate("clicked");
    await settled(page);
  };
}

export default {
  async "a double tap on a button that starts a game plays no square"() {
    await context.clock.install();
    for (const [address, prepare, name, expected] of STARTS) {
      const page = await open(address, [390, 600]);
      const tap = await finger(page);
      await prepare(page);
      const button = page.getByRole("button", { name });
      // The button is put where the scroll will bring the board's top row.
      await button.evaluate((element) => {
        document.body.style.paddingBottom = "100vh";
        scrollBy(0, element.getBoundingClientRect().top - 130);
      });
      const { x, y } = await centreOf(button);
      await stopClock(page);
      await tap(x + 30, y);
      const under = await page.evaluate(([x, y]) => document.elementsFromPoint(x, y).map(({ id }) => id), [x + 30, y]);
      assert.ok(under.includes("board"), `${name} leaves ${under} under the finger`);
      await tap(x + 34, y + 4);
      assert.equal(await marks(page), expected);

      // A moment later, a tap on the same spot is meant.
      await context.clock.resume();
      await page.locator("#shield").waitFor({ state: "hidden" });
      await tap(x + 34, y + 4);
      assert.notEqual(await marks(page), expected);
      await page.close();
    }
  },

  async "Enter twice on a button that starts a game plays no square"() {
    for (const [address, prepare, name, expected] of STARTS) {
      const page = await open(address);
      await prepare(page);
      await page.getByRole("button", { name }).press("Enter");
      await settled(page);
      await page.keyboard.press("Enter");
      await shows(page, expected);
    }
  },

  async "clicks at a stalled server play one move, and the page says that it waits"() {
    const page = await open("/?bot=none");
    const release = await hold(page, "**/api/**");
    for (const col of [0, 1, 2]) await square(page, 0, col).click();
    await sees(page, "#status", "Waiting");
    release();
    await shows(page, "X........");
    assert.equal(await page.textContent("#status"), "O to move");
    await play(page, [2, 2]);
    assert.equal(await marks(page), "X.......O");
  },

  async "New game in two tabs at once leaves them in one game"() {
    const one = await open("/?bot=none&moves=[[1,1]]");
    const tabs = [one, await open(one.url())];
    // Neither tab's new game is known to the server until both have been asked for.
    const releases = await Promise.all(tabs.map((page) => hold(page, "**/enter")));
    for (const page of tabs) {
      await Promise.all([page.waitForRequest("**/enter"), page.getByRole("button", { name: "New game" }).click()]);
    }
    for (const [index, page] of tabs.entries()) {
      releases[index]();
      await settled(page);
    }
    await sees(one, "#notice", "Another tab");
    await play(one, [0, 0]);
    await shows(tabs[1], "X........");
  },

  async "the gaps between squares take clicks"() {
    const page = await open("/?bot=none");
    const { x, y, width, height } = await square(page, 1, 1).boundingBox();
    await page.mouse.click(x - 2, y + height / 2);
    await shows(page, "....X....");
    // The corner where four squares meet is the hardest place.
    const corner = await square(page, 2, 2).boundingBox();
    assert.ok(corner.x - 2 > x + width);
    await page.mouse.click(corner.x - 2, corner.y - 2);
    await shows(page, "....X...O");
  },
};
