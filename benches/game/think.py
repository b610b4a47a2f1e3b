"""Has the game's bot think once about each position that it can meet, and prints how many."""

from game import after, free, reply

met: set[str] = set()
waiting = ["." * 9]
while waiting:
    board = waiting.pop()
    for position in (after(board, square, "X") for square in free(board)):
        if free(position) and position not in met:
            met.add(position)
            waiting.append(reply(position))
print("Thought about", len(met))
