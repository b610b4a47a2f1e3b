// Plays scenes on the page, all in one headless browser:
//   NODE_PATH=.ci/node_modules node tests/black_box/browser/main.mjs TTT BROWSER SCENES
// SCENES is `quick`, `slow`, `main`, or a pattern for their names. To run them all:
//   npm ci --prefix .ci
//   cargo test --release --test black_box browser -- --include-ignored
// That plays every scene in Chromium, and the main ones in Firefox. Phones are small windows with
// simulated touch, and axe-core checks roles, names and contrast.

import { after, test } from "node:test";

import access from "./access.mjs";
import given from "./given.mjs";
import keeping from "./keeping.mjs";
import meant from "./meant.mjs";
import pastes from "./pastes.mjs";
import phone from "./phone.mjs";
import playing from "./playing.mjs";
import seats from "./seats.mjs";
import { browser, perform } from "./stage.mjs";
import truth from "./truth.mjs";

const QUICK = /^(a game against the bot|a pasted game is judged)/;
const MAIN = /^(a game|a pasted|the keyboard|two tabs|Enter twice|clicks at|a reload|the gaps|changing|Back|quick presses|analysis labels|the board keeps|axe)/;

const asked = process.argv[4];
const sets = { quick: (name) => QUICK.test(name), slow: (name) => !QUICK.test(name), main: (name) => MAIN.test(name) };
const wanted = sets[asked] ?? ((name) => name.match(asked));

const scenes = Object.entries({ ...playing, ...meant, ...given, ...pastes, ...seats, ...keeping, ...truth, ...phone, ...access }).filter(([name]) => wanted(name));
if (!scenes.length) throw new Error(`no scene is named ${asked}`);
for (const [name, scene] of scenes) test(name, () => perform(scene));
after(() => browser.close());
