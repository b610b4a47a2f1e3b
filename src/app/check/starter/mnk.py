import sys


class Game:
    def __init__(self, rows: int, cols: int, k: int) -> None:
        pass

    def play(self, row: int, col: int) -> bool:
        """Makes the next move. Returns False to refuse it."""
        return True

    def undo(self) -> bool:
        """Takes back the last move. Returns False if there is none."""
        return True

    def verdict(self) -> str:
        """One of A, B, Draw and Pending."""
        return "Pending"


if __name__ == "__main__":
    for line in sys.stdin:
        command, *numbers = line.split()
        if command == "new":
            game = Game(*map(int, numbers))
            print("ok")
        else:
            is_done = game.play(*map(int, numbers)) if command == "move" else game.undo()
            print(game.verdict() if is_done else "refused")
