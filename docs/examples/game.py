"""A game against a bot that wins, else blocks, else takes the centre, a corner or a side."""

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]
YOU, BOT = "X", "O"
board = {square: square for square in "123456789"}


def has_won(mark: str, extra: str = "") -> bool:
    return any(all(board[at] == mark or at == extra for at in line) for line in LINES)


def free() -> list[str]:
    return [square for square in "513792468" if board[square] == square]


def show() -> None:
    print("\n".join(" | ".join(board[square] for square in row) for row in LINES[:3]))


def ask() -> str:
    show()
    while (square := input("Your move: ")) not in free():
        print("Choose a free square.")
    return square


def choose() -> str:
    urgent = [square for mark in (BOT, YOU) for square in free() if has_won(mark, square)]
    return (urgent + free())[0]


turn = YOU if input("Do you want to start? (y/n) ") == "y" else BOT
while free() and not has_won(YOU) and not has_won(BOT):
    board[ask() if turn == YOU else choose()] = turn
    turn = BOT if turn == YOU else YOU
show()
print("You win." if has_won(YOU) else "I win." if has_won(BOT) else "A draw.")
