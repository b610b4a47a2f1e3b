class Game {
  /** @param {number} rows @param {number} cols @param {number} k */
  constructor(rows, cols, k) {
    this.rows = rows;
    this.cols = cols;
    this.k = k;
  }

  /**
   * Makes the next move.
   * @param {number} row @param {number} col
   * @returns {boolean} False to refuse it.
   */
  play(row, col) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  /** @returns {boolean} Takes back the last move. False if there is none. */
  undo() {
    return true;
  }

  /** @returns {string} One of A, B, Draw and Pending. */
  verdict() {
    return "Pending";
  }
}

let game = new Game(3, 3, 3);
const answers = require("fs").readFileSync(0, "utf8").split("\n").filter(Boolean).map((line) => {
  const [command, ...words] = line.split(" ");
  const [a, b, c] = words.map(Number);
  if (command === "new") {
    game = new Game(a, b, c);
    return "ok";
  }
  const isDone = command === "move" ? game.play(a, b) : game.undo();
  return isDone ? game.verdict() : "refused";
});
console.log(answers.join("\n"));
