// A pasted game is a record. Playing on makes a copy, and each step has a way back.

import assert from "node:assert/strict";

import { A_WINS, B_WINS, choose, marks, open, paste, play, press, sees, shows } from "./stage.mjs";

const A_MARKS = "X...X.OOX";

export default {
  async "a pasted game is unchanged by playing on, and Undo or a button returns to it"() {
    const page = await open("/");
    await paste(page, A_WINS);
    for (const step of ["Previous move", "Previous move"]) await press(page, step);
    for (const wayBack of ["Undo", "Back to the pasted game"]) {
      await play(page, [0, 2]);
      await page.reload();
      await shows(page, "X.O.X.O..");
      await sees(page, "#notice", "The pasted game is unchanged");
      assert.equal(await page.textContent("#ruling"), "");
      await press(page, wayBack);
      assert.equal(await page.textContent("#detail"), "Move 3 of 5: X at [1,1].");
      await sees(page, "#ruling", "Verdict: A");
    }
    await page.fill("#timeline", "5");
    await shows(page, A_MARKS);
  },

  async "another tab that plays on from a paste leaves it unchanged too"() {
    const one = await open("/");
    await paste(one, A_WINS);
    await press(one, "Previous move");
    await play(await open(one.url()), [0, 2]);
    await shows(one, "X.X.X.OO.");
    await one.goBack();
    await sees(one, "#detail", "Move 4 of 5");
    await sees(one, "#ruling", "Verdict: A");
  },

  async "one's own game outlasts pastes and the moves played from them"() {
    const page = await open("/");
    await play(page, [0, 0]);
    await paste(page, "[[2,2]]");
    await play(page, [0, 1]);
    await paste(page, B_WINS);
    await press(page, "Back to your game");
    assert.deepEqual([await marks(page), await page.textContent("#status")], ["X...O....", "Your move, as X"]);
    assert.equal(await page.isVisible("#ways-back"), false);
  },

  async "an illegal paste over another leads back to it"() {
    const page = await open("/");
    await paste(page, A_WINS);
    for (const illegal of ["[[0,1],[0,1]]", "[[3,3]]"]) {
      await paste(page, illegal);
      await sees(page, "#ruling", "Verdict: Invalid");
      assert.equal(await page.isVisible("#restore"), false);
      await press(page, "Back to the previous paste");
      assert.equal(await marks(page), A_MARKS);
      await sees(page, "#ruling", "Verdict: A");
    }
  },

  async "a pasted game has no bot at move 0 either"() {
    const page = await open("/");
    await paste(page, A_WINS);
    await page.fill("#timeline", "0");
    for (const opponent of ["A", "B"]) {
      await choose(page, "#bot", opponent);
      assert.deepEqual([await page.textContent("#status"), await page.textContent("#detail")], ["X to move", "Move 0 of 5."]);
    }
    await play(page, [0, 1]);
    assert.deepEqual([await marks(page), await page.textContent("#status")], [".X.......", "O to move"]);
    await press(page, "Back to the pasted game");
    await page.fill("#timeline", "5");
    await shows(page, A_MARKS);
  },

  async "an unreachable board in a list is Invalid, and nothing more"() {
    const page = await open("/?analysis=on&tips=on");
    await sees(page, "#analysis-text", "With perfect play");
    await paste(page, "XXX/OOO/...\nXO./.../...");
    assert.deepEqual([await page.textContent("#status"), await page.isVisible("#board")], ["Invalid", false]);
    assert.doesNotMatch(await page.innerText("main"), /Your move|to move|perfect play|Searching|Play on|in a row wins/);
    await choose(page, "#which", { index: 1 });
    await sees(page, "#analysis-text", "a win for X");
    assert.deepEqual([await marks(page), await page.isVisible("#board")], ["XO.......", true]);
  },
};
