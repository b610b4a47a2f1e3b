"""A game against minimax with no pruning and no memory. The person moves first."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}


def winner(board: str) -> str:
    for line in LINES:
        if all(board[square] == board[line[0]] != "." for square in line):
            return board[line[0]]
    return ""


def free(board: str) -> list[int]:
    return [] if winner(board) else [square for square in range(9) if board[square] == "."]


def after(board: str, square: int, mark: str) -> str:
    return board[:square] + mark + board[square + 1 :]


def value(board: str, mover: str) -> int:
    """What `board` is worth to the side that has just moved."""
    other = OTHER[mover]
    replies = [value(after(board, square, other), other) for square in free(board)]
    return -max(replies) if replies else len(winner(board))


def reply(board: str) -> str:
    return max((after(board, square, "O") for square in free(board)), key=lambda b: value(b, "O"))


def main() -> None:
    board = "." * 9
    while True:
        print("\n".join(" | ".join(board[row : row + 3]) for row in (0, 3, 6)))
        if not free(board):
            break
        typed = input("Your move (1-9): ")
        if typed in [str(square + 1) for square in free(board)]:
            board = after(board, int(typed) - 1, "X")
            board = reply(board) if free(board) else board
    print(f"{winner(board)} wins." if winner(board) else "A draw.")


if __name__ == "__main__":
    main()
