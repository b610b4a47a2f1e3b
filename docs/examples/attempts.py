"""Three attempts at LeetCode 1275. One has a slip."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
MASKS = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]


class Scan:
    def tictactoe(self, moves: list[list[int]]) -> str:
        cells = [""] * 9
        for turn, (row, col) in enumerate(moves):
            cells[3 * row + col] = "AB"[turn % 2]
        for player in "AB":
            if any(all(cells[cell] == player for cell in line) for line in LINES):
                return player
        return "Draw" if len(moves) == 9 else "Pending"


class Counters:
    def tictactoe(self, moves: list[list[int]]) -> str:
        rows, cols, diagonal = [0] * 3, [0] * 3, 0
        for turn, (row, col) in enumerate(moves):
            step = -1 if turn % 2 else 1
            rows[row] += step
            cols[col] += step
            diagonal += step * (row == col)
            if 3 * step in (rows[row], cols[col], diagonal):
                return "AB"[turn % 2]
        return "Draw" if len(moves) == 9 else "Pending"


class Bitmask:
    def tictactoe(self, moves: list[list[int]]) -> str:
        marks = 0
        for row, col in moves[::-2]:
            marks |= 1 << (3 * row + col)
        for mask in MASKS:
            if marks & mask == mask:
                return "BA"[len(moves) % 2]
        return "Draw" if len(moves) == 9 else "Pending"
