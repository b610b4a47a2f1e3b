import sys

from mnk_game import Game, IllegalMove

for line in sys.stdin:
    command, *words = line.split()
    numbers = map(int, words)
    if command == "new":
        game = Game(*numbers)
        print("ok")
        continue
    try:
        if command == "move":
            game.play(*numbers)
        else:
            game.undo()
    except IllegalMove:
        print("refused")
        continue
    if game.winner:
        print("A" if game.winner == "X" else "B")
    else:
        print("Draw" if game.is_full() else "Pending")
