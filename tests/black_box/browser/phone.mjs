// The page on small screens.

import assert from "node:assert/strict";

import { A_WINS, centreOf, open, paste, play, press, sees, server, settled, square } from "./stage.mjs";

const SCREENS = [[390, 844], [320, 568], [844, 390], [568, 320]];

async function onScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const inside = box.x >= 0 && box.y >= -1 && box.x + box.width <= width && box.y + box.height <= height + 1;
    assert.ok(inside, `${selector} is at ${JSON.stringify(box)} on ${width}x${height}`);
  }
}

export default {
  async "the board keeps still through a turn"() {
    for (const screen of SCREENS.slice(0, 3)) {
      const page = await open("/?board=15&k=5&tips=on", screen);
      await page.evaluate(() => {
        const place = () => globalThis.places.add(JSON.stringify(document.getElementById("board").getBoundingClientRect()));
        globalThis.places = new Set();
        place();
        new MutationObserver(place).observe(document.body, { subtree: true, childList: true });
      });
      const { x, y } = await square(page, 10, 10).boundingBox();
      await page.mouse.dblclick(x + 8, y + 8);
      await sees(page, "#detail", /Move 2:.*could not prove/);
      assert.equal(await page.evaluate("places.size"), 1);
    }
  },

  async "the board and its verdict come on screen, and so does a bad link's error"() {
    for (const screen of SCREENS) {
      const page = await open("/?moves=[[0,0],[1", screen);
      await onScreen(page, "#ruling");
      await paste(page, A_WINS);
      await onScreen(page, "#board", "#status", "#ruling");
      for (const field of ["#rows", "#cols"]) await page.fill(field, "15");
      await press(page, "Start on this board");
      await onScreen(page, "#board", "#status");
    }
  },

  async "a tip appears on screen with the board"() {
    for (const screen of [...SCREENS, [375, 667]]) {
      const page = await open("/?tips=on&bot=none&moves=[[0,0],[1,1],[0,1]]", screen);
      await play(page, [2, 2]);
      await sees(page, "#tips-text", "turned a draw into a loss");
      await onScreen(page, "#status", "#board", "#tips-text");
    }
  },

  async "with Tips on, a large board fills a short screen and its numbers keep to their rows"() {
    for (const side of [15, 19]) {
      const page = await open(`/?board=${side}&k=5&tips=on&bot=none&moves=[[7,3],[0,0],[7,4],[0,2],[7,5]]`, [375, 553]);
      await sees(page, "#tips-text", "threatens a fork");
      await onScreen(page, "#status", "#board", "#tips-text");
      const [board, tip] = [await page.locator("#board").boundingBox(), await page.locator("#tips-text").boundingBox()];
      assert.ok(board.width >= 300 && board.y + board.height <= tip.y, JSON.stringify([board, tip]));

      for (const [width, height] of [[375, 553], [568, 200]]) {
        await page.setViewportSize({ width, height });
        const [number, row] = [await centreOf(page.locator("#row-numbers span").last()), await centreOf(square(page, side - 1, 0))];
        assert.ok(Math.abs(number.y - row.y) <= 1, `the last number is at ${number.y}, and its row at ${row.y}`);
      }
    }
  },

  async "the place of an error in a long paste is in sight"() {
    const page = await open("/", [320, 568]);
    await paste(page, `[${"[0,0], ".repeat(40)}[1,@], ${"[0,0], ".repeat(40)}[0,0]]`);
    const [fault, caret] = await page.$$eval(".excerpt", (lines) => lines.map(({ firstChild: text }) => {
      const [range, at] = [new Range(), text.data.search(/[@^]/)];
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return Math.round(range.getBoundingClientRect().x);
    }));
    assert.ok(fault === caret && caret > 24 && caret < 290, `the fault is at ${fault}, and the caret at ${caret}`);
    await onScreen(page, "#ruling");
  },

  async "the banner of a lost server covers no status"() {
    const pages = [];
    for (const screen of SCREENS) pages.push(await open("/", screen));
    await server.stop();
    for (const page of pages) {
      await sees(page, "#alert", "gone");
      await onScreen(page, "#alert");
      const [banner, status] = [await page.locator("#alert").boundingBox(), await page.locator("#standing").boundingBox()];
      assert.ok(banner.y >= status.y + status.height, `on ${JSON.stringify(page.viewportSize())}`);
    }
  },

  async "nothing is cut off, and the slider can be used"() {
    for (const screen of SCREENS) {
      const page = await open(`/?moves=${A_WINS}&bot=A&level=medium`, screen);
      await onScreen(page, "#board", "#steps");
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), screen[0]);
      assert.ok((await page.locator("#timeline").boundingBox()).width >= 80);
      const clipped = await page.$$eval("label, select, .bar button, #status, #detail", (all) =>
        all.filter((part) => {
          const copy = part.matches("select") && part.parentNode.appendChild(part.cloneNode(true));
          if (copy) copy.style.width = "max-content";
          const needed = copy ? copy.clientWidth : part.scrollWidth;
          if (copy) copy.remove();
          return needed > part.clientWidth;
        }).map((part) => part.id || part.textContent));
      assert.deepEqual(clipped, [], `on ${screen}`);
    }
  },

  async "the levels are explained, and the focus outlives a button that hides"() {
    const page = await open("/", SCREENS[0]);
    await sees(page, "#levels", /Easy takes.*Medium also.*Perfect makes/s);
    await page.fill("#rows", "4");
    await page.press("#resize", "Enter");
    await settled(page);
    assert.equal(await page.isVisible("#resize"), false);
    assert.equal(await page.evaluate("document.activeElement.id"), "board");
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.evaluate("document.activeElement.ariaLabel"), "Row 0, column 0: free");
  },
};
