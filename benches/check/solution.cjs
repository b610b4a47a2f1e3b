/**
 * A usual solution to 1275: signed counters for the eight lines.
 * @param {number[][]} moves
 * @returns {string}
 */
function tictactoe(moves) {
  const [rows, cols] = [[0, 0, 0], [0, 0, 0]];
  let [down, up, sign] = [0, 0, 1];
  for (const [row, col] of moves) {
    rows[row] += sign;
    cols[col] += sign;
    if (row === col) down += sign;
    if (row + col === 2) up += sign;
    if ([rows[row], cols[col], down, up].includes(3 * sign)) return sign === 1 ? "A" : "B";
    sign = -sign;
  }
  return moves.length === 9 ? "Draw" : "Pending";
}

module.exports = { tictactoe };
