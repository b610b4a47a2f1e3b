// What the page says is true.

import assert from "node:assert/strict";

import { A_WINS, B_WINS, calls, copy, marks, open, paste, play, press, sees, square } from "./stage.mjs";

export default {
  async "a verdict names its board, which no earlier paste chooses"() {
    const page = await open("/");
    for (const text of [B_WINS, `Input: moves = ${B_WINS}`]) {
      await paste(page, calls(4, [3, 3, 1]));
      await sees(page, "#ruling", "Verdict: Pending, on 4x4 with 4 in a row");
      await paste(page, text);
      await sees(page, "#ruling", "Verdict: B, who plays O, on 3x3 with 3 in a row");
    }
    for (const field of ["#rows", "#cols", "#k"]) await page.fill(field, "5");
    await paste(page, B_WINS);
    await sees(page, "#ruling", "Verdict: Pending, on 5x5");
    await paste(page, `Example 2:\nInput: moves = ${B_WINS}\nOutput: "B"`);
    await sees(page, "#ruling", "Verdict: B, who plays O, on 3x3");
  },

  async "a pasted game's verdict, list and link follow the board"() {
    const page = await open("/");
    await paste(page, `${B_WINS}\n${A_WINS}`);
    await copy(page, "link");
    await press(page, "Previous move");
    await sees(page, "#ruling", /Verdict: B.*stepped back/);
    assert.equal(await page.isVisible("#copied"), false);

    await play(page, [2, 2], [2, 0]);
    assert.equal(await page.textContent("#status"), "X wins");
    assert.deepEqual([await page.textContent("#ruling"), await page.isVisible("#which")], ["", false]);
    await press(page, "Back to the pasted game");
    await page.selectOption("#which", { index: 1 });
    await sees(page, "#ruling", "Verdict: A");
  },

  async "no move is said to decide a game because the search stopped there"() {
    const page = await open("/?board=7&k=5");
    await paste(page, "[[3,3],[0,0],[3,2],[0,6],[3,4],[6,6],[3,1],[3,0],[3,5]]");
    for (const [name, text] of [["Tips", "#tips-text"], ["Analysis", "#analysis-text"]]) {
      await page.getByRole("switch", { name }).check();
      await sees(page, text, /decided/);
      assert.match(await page.textContent(text), /Move 4\b|not known/);
    }
    // A board of over 128 cells is not searched at all.
    const large = await open("/?board=15&k=5&analysis=on&moves=[[7,3],[0,0],[7,4],[0,2],[7,5],[0,4],[7,6],[0,6],[7,7]]");
    await sees(large, "#analysis-text", "Which move decided it is not known.");
  },

  async "after a loss on a large board, the tip names the mistake and the line is plain to see"() {
    const moves = "[[7,3],[0,0],[7,4],[0,2],[7,5],[0,4],[7,6],[7,7],[7,2]]";
    const page = await open(`/?board=19&k=5&tips=on&moves=${moves}`, [390, 844]);
    // O's third move left three in a row open at both ends.
    await sees(page, "#tips-text", "Move 6, O at [0,4], left X a fork at [7,2] and [7,6].");
    const pixels = await page.$eval("#winning-line", (line) => parseFloat(getComputedStyle(line).strokeWidth) * line.getScreenCTM().a);
    assert.ok(pixels >= 3, `the line is ${pixels} px wide`);
    assert.equal(await page.locator("#board .winning").count(), 5);
  },

  async "after a loss on a large board, the tip names the only block"() {
    const page = await open("/?board=15&k=5&tips=on&moves=[[7,3],[7,2],[7,4],[0,2],[7,5],[0,4],[7,6],[0,6],[7,7]]");
    await sees(page, "#tips-text", "The only block was [7,7].");
  },

  async "labels fill in as they are proved"() {
    const page = await open("/?board=7&k=5&moves=[[0,0],[0,1]]&bot=none");
    await page.evaluate(() => {
      const count = () => document.querySelectorAll('[data-value="draw"]').length;
      globalThis.seen = new Map();
      const look = () => globalThis.seen.set(count(), !document.getElementById("searching").hidden);
      new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    });
    await page.getByRole("switch", { name: "Analysis" }).check();
    // All 47 are draws. The first few are enough to see that they come one by one.
    await page.locator('[data-value="draw"]').nth(3).waitFor();
    assert.ok(await page.evaluate("[...seen].some(([count, searching]) => count > 0 && count < 47 && searching)"));
  },

  async "the search of a position that is left is called off"() {
    const page = await open("/?board=11&k=5&bot=none&analysis=on");
    await sees(page, "#analysis-text", "not known yet");
    const letter = await square(page, 0, 0).locator("span").evaluate((label) => getComputedStyle(label, "::before").content);
    assert.equal(letter, '"?"');
    for (const leave of [() => square(page, 5, 5).click(), () => page.uncheck("#analysis")]) {
      await sees(page, "#analysis-text", "not proven yet");
      const dropped = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/study"));
      await leave();
      await dropped;
    }
  },

  async "errors are in the page's own words"() {
    const page = await open("/?board=3&k=9");
    await sees(page, "#ruling", "In the link's board, “In a row” must be a whole number from 1 to 3.");
    await paste(page, "1 7 5");
    await sees(page, "#ruling", "tick “Square numbers”");
    await paste(page, "XXO\nXO.");
    await sees(page, "#ruling", "give the size with “Rows” and “Columns”");
    await page.check("#squares");
    await paste(page, "[[0,0],[1,1]]");
    await sees(page, "#ruling", "untick “Square numbers”");
    assert.doesNotMatch(await page.textContent("#ruling"), /--/);
    await paste(page, `# ${"long ".repeat(60_000)}`);
    await sees(page, "#ruling", "at most 256 KiB");
    await page.fill("#rows", "");
    await paste(page, "1 7 5");
    assert.equal(await page.textContent("#ruling"), "“Rows” must be a whole number from 1 to 19.");
  },

  async "the paste box takes the page's own link, and a game that player 2 starts"() {
    const page = await open("/?moves=[[0,3],[1,1]]&board=2x4&k=3&bot=none");
    for (const address of [page.url(), await copy(page, "link")]) {
      await paste(page, "[[0,0]]");
      await paste(page, ` ${address}\n`);
      await sees(page, "#ruling", "Verdict: Pending, on 2x4 with 3 in a row");
      assert.equal(await marks(page), "...X.O..");
    }
    await paste(page, calls(2, [0, 0, 2], [1, 0, 1], [0, 1, 2]));
    await sees(page, "#ruling", "Verdict: B, who plays X, on 2x2");
    await paste(page, calls(3, [0, 0, 2], [1, 0, 2]));
    await sees(page, "#ruling", "move 2 is out of turn");
  },

  async "a pasted board says that its order is made up, wherever it goes"() {
    const page = await open("/?analysis=on&tips=on");
    await paste(page, "x | x | o\n---+---+---\nx | o |\n---+---+---\no |   |");
    await sees(page, "#ruling", /Verdict: B.*order of moves is made up/);
    assert.equal(await marks(page), "XXOXO.O..");
    assert.match(JSON.parse(await copy(page, "case file")).note, /made up/);
    await paste(page, await page.inputValue("#copied"));
    await sees(page, "#ruling", "made up");

    const linked = await open(`${await copy(page, "link")}&analysis=on&tips=on`);
    await sees(linked, "#detail", "The order is made up");
    await sees(linked, "#analysis-text", "none of them is blamed");
    await sees(linked, "#tips-text", "not known");
    assert.equal(await linked.locator(".decisive, .last").count(), 0);

    // A move that is really played can be blamed: after a corner, only the middle holds.
    await paste(page, "X../.../...");
    await play(page, [0, 1]);
    await sees(page, "#analysis-text", "Move 2 (marked !) decided it");
  },

  async "an unreachable board is Invalid, says why, and leaves the game alone"() {
    const page = await open("/?moves=[[1,1]]");
    await paste(page, '["XXX","OOO","   "]');
    await sees(page, "#ruling", /Verdict: Invalid.*both/i);
    assert.equal(await marks(page), "....X....");
    await paste(page, "X........\nXX.......");
    await page.selectOption("#which", "2 of 2: Invalid");
    await sees(page, "#ruling", /Verdict: Invalid.*no game reaches/);
  },
};
