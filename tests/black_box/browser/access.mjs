// Roles, names and contrast, by axe-core.

import assert from "node:assert/strict";

import { A_WINS, choose, copy, open, paste, play, require, sees, server } from "./stage.mjs";

async function audit(page) {
  await page.evaluate(require("axe-core").source);
  const { violations, passes } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), []);
  assert.ok(passes.some(({ id }) => id === "button-name"));
}

export default {
  async "axe finds no fault, with every part of the page showing"() {
    const page = await open("/?analysis=on&tips=on");
    await audit(page);
    await play(page, [1, 1]);
    await paste(page, `[[0,0],[0,1]]\n${A_WINS}`);
    await choose(page, "#bot", "A");
    await copy(page, "link");
    await sees(page, "#analysis-text", "decided it");
    await audit(page);
  },

  async "nor does axe in the dark, on a phone, with errors showing"() {
    const page = await open("/?moves=[[0,0],[0,1]]&analysis=on", [320, 568]);
    await page.emulateMedia({ colorScheme: "dark" });
    await sees(page, "#analysis-text", "decided it");
    await paste(page, "[[0,0],[1");
    await server.stop();
    await sees(page, "#alert", "gone");
    await audit(page);
  },
};
