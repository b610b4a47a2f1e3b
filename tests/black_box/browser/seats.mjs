// Seats belong to the game.

import assert from "node:assert/strict";

import { choose, hold, marks, open, play, press, sees, server, settled, shows, square } from "./stage.mjs";

const EMPTY = ".........";

/** Tab one plays a move that tab two misses. The server restarts, and neither tab reaches it yet. */
async function restartAfterUnseenMove() {
  const one = await open("/?moves=[[1,1]]&bot=none");
  const two = await open(one.url());
  const wakeTwo = await hold(two, "**/api/**");
  await two.waitForRequest("**/api/**");
  await play(one, [0, 0]);
  await one.route("**/api/**", (route) => route.abort());
  await server.stop();
  await server.start();
  return { one, two, wakeTwo };
}

export default {
  async "two tabs share the opponent that either chooses"() {
    const one = await open("/");
    const two = await open(one.url());
    await choose(one, "#bot", "none");
    await play(one, [0, 0]);
    await shows(two, "X........");
    assert.deepEqual([await two.inputValue("#bot"), await two.textContent("#status")], ["none", "O to move"]);
    await play(two, [2, 2]);
    await shows(one, "X.......O");
  },

  async "two tabs with different settings get one move from the bot"() {
    const one = await open("/");
    const two = await open(one.url().replace("bot=B", "bot=A"));
    assert.equal(await two.inputValue("#bot"), "B");
    await play(one, [0, 0]);
    await shows(two, "X...O....");
    await choose(two, "#bot", "A");
    await play(one, [0, 1]);
    for (const page of [two, one]) await shows(page, "XXO.O....");
  },

  async "a tab that is behind plays its click only if the board is as it showed"() {
    const one = await open("/");
    const two = await open(one.url());
    // The second tab's polls are answered with the game as it was, until it has been refused.
    const lag = async (change, click) => {
      const json = await two.evaluate("history.state.game");
      let behind = true;
      two.once("response", function hear(response) {
        if (response.status() === 409) behind = false;
        else two.once("response", hear);
      });
      await two.route(/games\/\w+$/, (route) => (behind ? route.fulfill({ json }) : route.continue()));
      await two.waitForRequest(/games\/\w+$/);
      await change();
      await play(two, click);
    };
    await lag(() => choose(one, "#bot", "none"), [0, 0]);
    await shows(one, "X........");
    await lag(() => play(one, [1, 1]), [2, 2]);
    await sees(two, "#notice", "your move was not played");
    assert.equal(await marks(two), "X...O....");
  },

  async "a result stands when the opponent is changed"() {
    const page = await open("/?moves=[[0,0],[1,1],[0,1],[0,2]]");
    await play(page, [1, 0]);
    await choose(page, "#bot", "A");
    await sees(page, "#seats-text", "This game keeps its players");
    assert.equal(await page.textContent("#status"), "The bot wins, as O");

    // Nor does it change by way of the empty board.
    await page.fill("#timeline", "0");
    await choose(page, "#bot", "none");
    await page.goBack();
    await page.fill("#timeline", "6");
    await shows(page, "XXOXO.O..");
    assert.equal(await page.textContent("#status"), "The bot wins, as O");
  },

  async "changing a setting never plays a move"() {
    const page = await open("/");
    const arrow = async (...keys) => {
      for (const key of keys) await page.press("#bot", key).then(() => settled(page));
    };
    await arrow("ArrowDown");
    await sees(page, "#detail", "the bot will open");
    await choose(page, "#level", "easy");
    await arrow("ArrowDown");
    assert.deepEqual([await marks(page), await page.textContent("#status")], [EMPTY, "X to move"]);

    await play(page, [0, 0], [1, 1]);
    await arrow("ArrowUp", "ArrowUp", "ArrowDown");
    assert.deepEqual([await marks(page), await page.textContent("#status")], ["X...O....", "X to move"]);

    await press(page, "Play on from here");
    assert.match(await marks(page), /^X(?=\.*O?\.*X)...O....$/);
    await sees(page, "#status", "Your move, as O");
  },

  async "a bot that opens waits to be started, and its squares are not the person's"() {
    const page = await open("/?bot=A");
    await square(page, 0, 0).click({ force: true });
    await page.reload();
    await shows(page, EMPTY);
    await press(page, "Start the game");
    assert.match(await marks(page), /^\.*X\.*$/);
  },

  async "two tabs stay together through New game and Back"() {
    const one = await open("/?moves=[[1,1]]&bot=none");
    const two = await open(one.url());
    await press(one, "New game");
    await sees(two, "#notice", "Another tab");
    await play(two, [0, 0]);
    await shows(one, "X........");
    await one.goBack();
    for (const page of [one, two]) await shows(page, "....X....");
  },

  async "two tabs stay together across a restart"() {
    const one = await open("/?moves=[[1,1]]&bot=none");
    const two = await open(one.url());
    await server.stop();
    for (const page of [one, two]) await sees(page, "#alert", "The server is gone");
    await server.start();
    await play(one, [0, 0]);
    await shows(two, "O...X....");
    await play(two, [2, 2]);
    await shows(one, "O...X...X");
  },

  async "a tab is told when another tab's move replaces its own after a restart"() {
    const { one, two, wakeTwo } = await restartAfterUnseenMove();
    wakeTwo();
    await play(two, [2, 2]);
    await one.unroute("**/api/**");
    await shows(one, "....X...O");
    assert.deepEqual([await one.textContent("#notice"), await two.textContent("#notice")], ["Another tab replaced move 2, which was at [0,0].", ""]);
  },

  async "after a restart the newer copy wins, even if the older comes first"() {
    const { one, two, wakeTwo } = await restartAfterUnseenMove();
    const restored = two.waitForResponse(/games\/\w+$/);
    wakeTwo();
    assert.equal((await (await restored).json()).moves.length, 1);
    await one.unroute("**/api/**");
    for (const page of [two, one]) await shows(page, "O...X....");
  },
};
