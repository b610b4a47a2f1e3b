#!/usr/bin/env python3
"""Only the player who moved last can have won, so count that player's marks on each line."""

import json
from collections import Counter


def verdict(moves: list[list[int]]) -> str:
    marks: Counter[str] = Counter()
    for row, col in moves[::-2]:
        marks.update([f"row {row}", f"column {col}", f"falling {row - col}", f"rising {row + col}"])
    if 3 in marks.values():
        return "A" if len(moves) % 2 else "B"
    return "Draw" if len(moves) == 9 else "Pending"


print(verdict(json.loads(input())))
