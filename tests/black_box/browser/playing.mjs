// Playing, pasting and analysing, in one tab.

import assert from "node:assert/strict";

import { A_WINS, context, copy, marks, open, paste, play, press, sees, settled, shows, square } from "./stage.mjs";

export default {
  async "a game against the bot is lost, undone and reloaded"() {
    const page = await open("/");
    // After a corner, the middle is the only safe reply; after that every move is forced.
    await play(page, [0, 0], [0, 1], [1, 0]);
    await sees(page, "#status", "The bot wins");
    assert.equal(await marks(page), "XXOXO.O..");
    assert.equal(await page.getAttribute("#winning-line", "points"), "2,0 1,1 0,2");

    await press(page, "Undo");
    await page.reload();
    await shows(page, "XXO.O....");
    await page.press("#cols", "ArrowUp");
    await press(page, "New game");
    assert.equal(await marks(page), ".".repeat(12));
  },

  async "a pasted game is judged, and its text stays text"() {
    const markup = "<img id=injected src=x>";
    const page = await open(`/?moves=${encodeURIComponent(`[[0,0],${markup}`)}`);
    await sees(page, "#ruling", "line 1, column 8");
    await sees(page, "#ruling", markup);
    assert.equal(await page.locator("#injected").count(), 0);

    await paste(page, "[[0,0],[1,1],[0,0]]");
    await sees(page, "#ruling", /Invalid.*move 3.*occupied/s);
    await paste(page, `Input: moves = ${A_WINS}`);
    await sees(page, "#ruling", "Verdict: A");
    assert.equal(await marks(page), "X...X.OOX");
  },

  async "the keyboard plays a whole game"() {
    const page = await open("/?bot=none");
    await page.keyboard.press("Tab");
    const keys = "Enter ArrowDown Space ArrowRight Enter ArrowUp ArrowUp Enter End ArrowDown ArrowDown Enter";
    for (const key of keys.split(" ")) await page.keyboard.press(key).then(() => settled(page));
    await shows(page, "XO.OX...X");
    await sees(page, "#status", "X wins");
    assert.equal(await page.getAttribute(":focus", "aria-label"), "Row 2, column 2: X, last move, winning line");
  },

  async "a double click counts once, and a click out of turn not at all"() {
    const page = await open("/?bot=none");
    await square(page, 0, 0).dblclick();
    await shows(page, "X........");
    await play(page, [1, 1], [2, 2]);
    await page.dblclick("#undo");
    await shows(page, "X...O....");

    const other = await open("/");
    await other.$$eval("#board button", (all) => [all[0], all[8]].forEach((button) => button.click()));
    await shows(other, "X...O....");
    assert.deepEqual([await page.textContent("#ruling"), await other.textContent("#ruling")], ["", ""]);
  },

  async "analysis labels each square, and tips name the better move"() {
    const page = await open("/?moves=[[0,0],[0,1]]");
    await page.getByRole("switch", { name: "Analysis" }).check();
    await page.getByRole("switch", { name: "Tips" }).check();
    await sees(page, "#analysis-text", "Move 2 (marked !) decided it");
    await sees(page, "#tips-text", "Better was [1,1]");
    await sees(page, '[data-row="1"][data-col="1"]', "Win in 5");
    assert.match(await square(page, 0, 1).getAttribute("aria-label"), /decided the game/);
    await page.locator("#searching").waitFor({ state: "hidden" });
  },

  async "a link reaches the clipboard, and whoever follows it plays the bot"() {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const page = await open("/?moves=[[0,0]]&bot=none");
    await copy(page, "link");
    await sees(page, "#copied-status", "Copied");
    const other = await open(await page.evaluate("navigator.clipboard.readText()"));
    assert.deepEqual([await marks(other), await other.textContent("#status")], ["X........", "Your move, as O"]);
  },
};
