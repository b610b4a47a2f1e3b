// No move is played that nobody meant.

import assert from "node:assert/strict";

import { after, centreOf, choose, context, hold, marks, open, play, press, sees, settled, shows, square } from "./stage.mjs";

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
      globalThis.clicked = new Promise((done) => addEventListener("click", () => done(), { once: true, capture: true }));
    });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.evaluate("clicked");
    await settled(page);
  };
}

export default {
  async "a double tap on a button that starts a game plays no square"() {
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
      await tap(x + 30, y);
      const under = await page.evaluate(([x, y]) => document.elementsFromPoint(x, y).map(({ id }) => id), [x + 30, y]);
      assert.ok(under.includes("board"), `${name} leaves ${under} under the finger`);
      await tap(x + 34, y + 4);
      assert.equal(await marks(page), expected);

      // A moment later, a tap on the same spot is meant.
      await after(page, 600);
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

  async "a double tap or click that drifts onto the next square plays one move"() {
    const mouse = (page) => (x, y) => page.mouse.click(x, y).then(() => settled(page));
    for (const [side, pointer] of [[15, finger], [3, finger], [15, mouse], [3, mouse]]) {
      const page = await open(`/?bot=none&board=${side}`, [375, 553]);
      const tap = await pointer(page);
      const rowOne = async () => (await marks(page)).slice(side, side + 3);
      const [left, middle, right] = await Promise.all([0, 1, 2].map((col) => centreOf(square(page, 1, col))));
      const edge = (left.x + middle.x) / 2;
      await tap(edge - 3, left.y);
      await after(page, 150);
      await tap(edge + 4, left.y);
      assert.equal(await rowOne(), "X..");

      // Neighbours that are pressed in their middles are two moves, however quick.
      await tap(right.x, right.y);
      await tap(middle.x, middle.y);
      assert.equal(await rowOne(), "XXO");
      await page.close();
    }
  },

  async "Enter twice on Undo takes back one turn, and so do presses during a stall"() {
    const page = await open("/?bot=none&moves=[[0,0],[0,1],[0,2],[1,0],[1,1]]");
    for (const [pause, expected] of [[0, "XOXO....."], [100, "XOXO....."], [600, "XOX......"]]) {
      await after(page, pause);
      await page.press("#undo", "Enter");
      await shows(page, expected);
    }
    const release = await hold(page, "**/seek");
    for (const pause of [1000, 1000, 1000]) {
      await after(page, pause);
      await page.click("#undo");
    }
    release();
    await shows(page, "XO.......");
    await press(page, "Undo");
    assert.equal(await marks(page), "X........");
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
