"""Says who has won a game. It has a bug."""

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]


def check_winner(board: list[str]) -> str:
    if " " not in board:
        return "tie"
    for a, b, c in ROWS + COLUMNS + DIAGONALS:
        if board[a] == board[b] == board[c] != " ":
            return board[a]
    return "nobody"
