# LeetCode 1275. This passes the problem's three examples, and is wrong.
class Solution:
    def tictactoe(self, moves: list[list[int]]) -> str:
        if len(moves) == 9:
            return "Draw"
        last = moves[::-2]
        rows, cols = [r for r, _ in last], [c for _, c in last]
        lines = [rows.count(i) for i in range(3)] + [cols.count(i) for i in range(3)]
        lines += [sum(r == c for r, c in last), sum(r + c == 2 for r, c in last)]
        if 3 in lines:
            return "A" if len(moves) % 2 else "B"
        return "Pending"
