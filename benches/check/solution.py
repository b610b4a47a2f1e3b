"""A usual solution to 1275: signed counters for the eight lines."""


class Solution:
    def tictactoe(self, moves: list[list[int]]) -> str:
        rows, cols, down, up, sign = [0] * 3, [0] * 3, 0, 0, 1
        for row, col in moves:
            rows[row] += sign
            cols[col] += sign
            if row == col:
                down += sign
            if row + col == 2:
                up += sign
            if 3 * sign in (rows[row], cols[col], down, up):
                return "A" if sign == 1 else "B"
            sign = -sign
        return "Draw" if len(moves) == 9 else "Pending"
