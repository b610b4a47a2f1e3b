#!/usr/bin/env python3
"""Exits with 42 if standard input is one legal game, written exactly as the statement says."""

import re
import sys

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
MOVE = r"\[([0-2]),([0-2])\]"


def objection(text: str) -> str:
    """What is wrong with the input, or nothing."""
    if not re.fullmatch(rf"\[({MOVE}(,{MOVE})*)?\]\n", text):
        return "not one line that lists moves"
    cells = [str(3 * int(row) + int(col)) for row, col in re.findall(MOVE, text)]
    if len(set(cells)) < len(cells):
        return "a cell is marked twice"
    before_last = cells[:-1]
    if any(set(line) <= set(before_last[first::2]) for line in LINES for first in (0, 1)):
        return "a move follows a win"
    return ""


problem = objection(sys.stdin.buffer.read().decode("latin-1"))
sys.stderr.write(problem)
sys.exit(43 if problem else 42)
