#!/usr/bin/env python3
"""Wrong: it calls a full board a draw before it looks for a win."""

import json
from itertools import combinations

# Three cells are in line exactly when their numbers add up to 15.
MAGIC = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


def verdict(moves: list[list[int]]) -> str:
    if len(moves) == 9:
        return "Draw"
    for first, player in enumerate("AB"):
        numbers = [MAGIC[row][col] for row, col in moves[first::2]]
        if any(sum(three) == 15 for three in combinations(numbers, 3)):
            return player
    return "Pending"


print(verdict(json.loads(input())))
