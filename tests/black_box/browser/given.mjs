// The game on the board is the one that was given, and the settings are those that were chosen.

import assert from "node:assert/strict";

import { A_WINS, B_WINS, calls, choose, copy, marks, open, paste, play, press, sees, settings, shows } from "./stage.mjs";

const IN_PROGRESS = "/?bot=none&moves=[[1,1],[0,0]]";
const ITS_MARKS = "O...X....";

export default {
  async "a case file with no board is judged on 3x3, whatever the form says"() {
    const page = await open(`/?moves=${A_WINS}`);
    const caseFile = await copy(page, "case file");
    assert.doesNotMatch(caseFile, /board/);
    for (const field of ["#rows", "#cols", "#k"]) await page.fill(field, "4");
    await press(page, "New game");
    await paste(page, caseFile);
    assert.equal(await page.textContent("#ruling"), "Verdict: A, who plays X, on 3x3 with 3 in a row.");
  },

  async "another site's address is refused, and our own opens without its http"() {
    const page = await open(IN_PROGRESS);
    for (const address of ["https://example.test/watch?v=1", "example.test/?q=x&board=4", "https://example.test/chess?moves=[]"]) {
      await paste(page, address);
      assert.match(await page.textContent("#ruling"), /^This address is not a link to a game/);
      assert.equal(await marks(page), ITS_MARKS);
    }
    const link = await copy(page, "link");
    for (const address of [link.replace("http://", ""), "localhost:8275?moves=[[1, 1], [0, 0]]#top", "/?moves=[[1,1],[0,0]]"]) {
      await paste(page, A_WINS);
      await paste(page, address);
      assert.equal(await marks(page), ITS_MARKS, address);
    }
  },

  async "a link is encoded, and opens in quotes, brackets, Markdown or a sentence"() {
    const page = await open("/?moves=[[0,3],[1,1]]&board=2x4&k=3&bot=none");
    const link = await copy(page, "link");
    assert.equal(new URL(link).search, "?moves=%5B%5B0,3%5D,%5B1,1%5D%5D&board=2x4&k=3");
    const movesLast = "http://localhost:8275/?board=2x4&k=3&moves=[[0,3],[1,1]]";
    for (const form of [link, decodeURI(link), movesLast]) {
      for (const text of ['"@"', "<@>", "[@]", "[my game](@)", "[@](@)", "Who wins game #2?\nSee @, and then 1 more."]) {
        await paste(page, text.replaceAll("@", form));
        assert.deepEqual([await marks(page), await page.textContent("#ruling")], ["...X.O..", "Verdict: Pending, on 2x4 with 3 in a row."], text);
      }
    }
  },

  async "an address in a case file or a comment is not taken for a link"() {
    const page = await open("/");
    for (const address of ["https://example.test/watch?v=1", "http://localhost:8275/?moves=[[1,1]]"]) {
      for (const text of [`{"note":"${address}","moves":${A_WINS}}`, `# ${address}\n${A_WINS}`, `${A_WINS} // ${address}`]) {
        await paste(page, text);
        assert.match(await page.textContent("#ruling"), /^Verdict: A/, text);
      }
    }
  },

  async "off in a link means off"() {
    const page = await open(`/?moves=${A_WINS}&analysis=off&tips=on&swapped=off`);
    assert.deepEqual([await page.isChecked("#analysis"), await page.isChecked("#tips")], [false, true]);
    assert.doesNotMatch(await copy(page, "link"), /swapped/);
  },

  async "a broken link that is mended keeps its board"() {
    const page = await open("/?moves=[[0,0],[3,3&board=4x4&k=3");
    await paste(page, (await page.inputValue("#text")).replace("[3,3", "[3,3]]"));
    assert.equal(await page.textContent("#ruling"), "Verdict: Pending, on 4x4 with 3 in a row.");
  },

  async "a game that a paste replaced is offered back in plain sight"() {
    const page = await open(IN_PROGRESS, [320, 568]);
    const address = page.url();
    await paste(page, A_WINS);
    await paste(page, "[[2,2],[0,1],[2,2]]");
    await sees(page, "#ruling", /Invalid.*occupied/s);
    const { y, height } = await page.getByRole("button", { name: "Back to your game" }).boundingBox();
    assert.ok(y >= 0 && y + height <= 568);
    await press(page, "Back to your game");
    assert.deepEqual([await marks(page), page.url(), await page.isVisible("#restore")], [ITS_MARKS, address, false]);
  },

  async "nothing else is copied in place of an invalid board"() {
    const page = await open(IN_PROGRESS);
    const assertNoCopy = async () => {
      await sees(page, "#ruling", "Verdict: Invalid");
      await sees(page, "#copy-text", "not on the board");
      for (const id of ["#copy-link", "#copy-case"]) {
        assert.equal(await page.getAttribute(id, "aria-disabled"), "true");
        await page.click(id, { force: true });
        assert.equal(await page.isVisible("#copied"), false);
      }
    };
    await copy(page, "link");
    await paste(page, "XXX/OOO/...");
    await assertNoCopy();
    await press(page, "Back to your game");
    assert.deepEqual(JSON.parse(await copy(page, "case file")).moves, [[1, 1], [0, 0]]);

    await paste(page, "XX./.../...\nX../.../...");
    await assertNoCopy();
  },

  async "a reload after a paste gives the same page"() {
    const page = await open("/");
    await paste(page, `${B_WINS}\n${calls(4, [3, 3, 1])}`);
    await choose(page, "#which", { index: 1 });
    const look = async () => [await settings(page), await marks(page), await page.innerText("main"), await page.inputValue("#which"), await page.inputValue("#text")];
    const before = await look();
    assert.match(before[2], /Verdict: Pending, on 4x4/);
    assert.equal(before[0], "B perfect 3 3 3");
    await page.reload();
    await shows(page, `${".".repeat(15)}X`);
    assert.deepEqual(await look(), before);
    await choose(page, "#which", { index: 0 });
    await sees(page, "#ruling", "Verdict: B");
  },

  async "a paste keeps the opponent that was chosen, and says why the bot is not moving"() {
    const page = await open("/?level=easy");
    await paste(page, "[[0,0]]");
    await sees(page, "#notice", "The bot stays out of a pasted game");
    assert.deepEqual([await settings(page), await marks(page)], ["B easy 3 3 3", "X........"]);
    await press(page, "Play on from here");
    assert.match(await marks(page), /^X\.*O\.*$/);
  },

  async "choosing an opponent keeps a size that was typed"() {
    const page = await open("/?bot=none&moves=[[1,1]]");
    await press(page, "Undo");
    await page.fill("#rows", "5");
    await choose(page, "#bot", "B");
    assert.deepEqual([await settings(page), await page.textContent("#status")], ["B perfect 5 3 3", "Your move, as X"]);
  },

  async "an empty board takes up the opponent that was chosen"() {
    const page = await open("/?bot=none&moves=[[1,1]]");
    await choose(page, "#bot", "B");
    await press(page, "Undo");
    assert.deepEqual([await page.textContent("#status"), await page.textContent("#seats-text")], ["Your move, as X", ""]);
    // After a corner, the middle is the only safe reply.
    await play(page, [0, 0]);
    assert.equal(await marks(page), "X...O....");
  },

  async "two games that were read as one are said to be"() {
    const page = await open("/");
    await paste(page, "0 0\n1 1\n\n0 1\n2 2");
    await sees(page, "#ruling", "line 4: these moves are read as more of the game");
  },
};
