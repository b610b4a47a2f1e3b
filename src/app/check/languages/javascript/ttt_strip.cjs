// Makes JavaScript of `ttt_source.ts` with Node's own compiler, where esbuild is not installed.
"use strict";

const fs = require("node:fs");
/** @type {any} */
const modules = require("node:module");

const text = fs.readFileSync("ttt_source.ts", "utf8");
try {
  const code = modules.stripTypeScriptTypes(text, { mode: "transform", sourceMap: true, sourceUrl: "ttt_source.ts" });
  const [body, map] = code.split("//# sourceMappingURL=data:application/json;base64,");
  fs.writeFileSync("ttt_source.js", body);
  fs.writeFileSync("ttt_source.js.map", Buffer.from(map, "base64"));
} catch (error) {
  console.error(`${/** @type {Error} */ (error).stack}`.replace(/\n +at .*/g, ""));
  process.exitCode = 1;
}
