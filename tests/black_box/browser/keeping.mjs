// Nothing is lost.

import assert from "node:assert/strict";

import { A_WINS, B_WINS, context, copy, hold, marks, open, paste, play, press, sees, server, settled, shows, square, stopClock } from "./stage.mjs";

export default {
  async "Back returns from New game and from a paste, and a bad paste keeps the game"() {
    const page = await open("/?bot=none");
    await play(page, [0, 0], [1, 1], [2, 2], [0, 1]);
    await paste(page, "[[3,3],[1,1]]");
    await sees(page, "#ruling", /Invalid.*off the board/s);
    assert.equal(await marks(page), "XO..O...X");

    await page.getByRole("button", { name: "New game" }).dblclick();
    await shows(page, ".........");
    await page.goBack();
    await shows(page, "XO..O...X");
    await paste(page, A_WINS);
    await page.goBack();
    await shows(page, "XO..O...X");
    assert.equal(await page.textContent("#ruling"), "");
    await page.goForward();
    await shows(page, "X...X.OOX");
    await sees(page, "#ruling", "Verdict: A");
  },

  async "Undo and New game work while the bot thinks"() {
    const page = await open("/");
    await hold(page, "**/bot");
    for (const name of ["Undo", "New game"]) {
      const asked = page.waitForRequest("**/bot");
      await square(page, 0, 0).click();
      await asked;
      await press(page, name);
      assert.deepEqual([await marks(page), await page.textContent("#status")], [".........", "Your move, as X"]);
    }
  },

  async "quick presses all count while the server is slow"() {
    const page = await open(`/?moves=${B_WINS}`);
    let release = await hold(page, "**/seek");
    for (const id of ["#back", "#back", "#back", "#back", "#back"]) await page.click(id);
    release();
    await shows(page, "X........");
    await page.click("#forward", { clickCount: 3 });
    await shows(page, "XXO.O....");
    await press(page, "Undo");
    await shows(page, "XX..O....");

    await paste(page, ["[[0,0]]", "[[0,1]]", "[[0,2]]", "[[1,0]]", "[[1,1]]"].join("\n"));
    release = await hold(page, "**/enter");
    for (const key of Array(3).fill("ArrowDown")) await page.press("#which", key);
    release();
    await shows(page, "...X.....");
    assert.equal(await page.inputValue("#which"), "4 of 5: Pending");
    await page.goBack();
    await shows(page, "XX..O....");
  },

  async "a restart keeps the seats and the moves that were stepped back"() {
    const page = await open(`/?moves=${B_WINS}&bot=B&level=easy`);
    await press(page, "Undo");
    await server.stop();
    await sees(page, "#alert", `ttt serve --port ${server.port}`);
    await server.start();
    await page.locator("#alert").waitFor({ state: "hidden" });
    await press(page, "Next move");
    assert.equal(await marks(page), "XXOXO....");

    // So does the address alone.
    const address = page.url();
    await page.close();
    await server.stop();
    await server.start();
    const again = await open(address);
    await press(again, "Next move");
    assert.deepEqual([await again.textContent("#status"), await again.inputValue("#level")], ["The bot wins, as O", "easy"]);
  },

  async "a hung server is noticed within two seconds, and the move is not lost"() {
    await context.clock.install({ time: 0 });
    const page = await open("/?bot=none");
    await stopClock(page);
    await play(page, [1, 1]);
    server.child.kill("SIGSTOP");
    await square(page, 0, 0).click();
    await context.clock.runFor(2000);
    assert.match(await page.textContent("#alert"), /not answering/);
    server.child.kill("SIGCONT");
    await settled(page);
    assert.deepEqual([await marks(page), await page.textContent("#alert")], ["O...X....", ""]);
  },

  async "a copy holds the whole game, illegal or stepped back"() {
    const page = await open("/");
    const moves = [...JSON.parse(A_WINS), [0, 1]];
    await paste(page, JSON.stringify(moves));
    const invalid = { moves, expected: "Invalid", error: { kind: "game_over", move: 6 } };
    assert.deepEqual(JSON.parse(await copy(page, "case file")), invalid);
    await page.reload();
    await sees(page, "#ruling", /Invalid.*move 6/s);

    await paste(page, A_WINS);
    for (const step of Array(2).fill("Previous move")) await press(page, step);
    assert.deepEqual(JSON.parse(await copy(page, "case file")), { moves: JSON.parse(A_WINS), expected: "A" });
    const other = await open(await copy(page, "link"));
    assert.deepEqual([await marks(other), await other.textContent("#detail")], ["X...X.O..", "Move 3 of 5: X at [1,1]."]);
  },

  async "a long list says how much of it is listed"() {
    const page = await open("/");
    await paste(page, "[[0,0]]\n".repeat(150));
    await sees(page, "#which-label", "only the first 100 of 150 are listed");
    assert.equal(await page.locator("#which option").count(), 100);
  },
};
