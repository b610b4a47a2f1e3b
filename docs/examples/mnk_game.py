# A game on any board, as a design interview asks for it. It has a bug.
class IllegalMove(Exception):
    pass


class Game:
    def __init__(self, rows: int, cols: int, k: int) -> None:
        self.rows, self.cols, self.k = rows, cols, k
        self.marks: dict[tuple[int, int], str] = {}
        self.winner: str | None = None

    def is_full(self) -> bool:
        return len(self.marks) == self.rows * self.cols

    def play(self, row: int, col: int) -> None:
        is_on_board = 0 <= row < self.rows and 0 <= col < self.cols
        if self.winner or not is_on_board or (row, col) in self.marks:
            raise IllegalMove
        mark = self.marks[row, col] = "XO"[len(self.marks) % 2]
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            if self.run(row, col, down, right) + self.run(row, col, -down, -right) - 1 == self.k:
                self.winner = mark

    def run(self, row: int, col: int, down: int, right: int) -> int:
        length = 1
        while self.marks.get((row + length * down, col + length * right)) == self.marks[row, col]:
            length += 1
        return length

    def undo(self) -> None:
        if not self.marks:
            raise IllegalMove
        self.marks.popitem()
        self.winner = None
