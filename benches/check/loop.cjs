// The solution in a plain loop over JSON lines.
const fs = require("node:fs");
const { tictactoe } = require("./solution.cjs");

const lines = fs.readFileSync(0, "utf8").trimEnd().split("\n");
console.log(lines.map((line) => tictactoe(JSON.parse(line))).join("\n"));
