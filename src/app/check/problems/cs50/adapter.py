"""Calls a function of CS50's tictactoe.py, and says in a line what it gave."""

from __future__ import annotations

import importlib
import random
import time
import traceback
from collections.abc import Set
from typing import Any

# The student's file, imported whole and with nothing supplied, as the course does.
module: Any = importlib.import_module("ttt_source")

# The most times that `minimax` is asked about a board, to see whether it always says the same.
MOST_TRIES = 16


class ChangedBoard(Exception):
    """A function did not leave its argument as it was."""


def answer(question: list[str]) -> str:
    """The question is a function's name, a board as `X../.O./...`, and perhaps a row and column.

    An exception is told after a `!`.
    """
    name, marks, *numbers = question
    try:
        if name == "minimax":
            return choices(marks)
        if name == "result":
            return marks_of(call(name, marks, tuple(map(int, numbers))))
        given = call(name, marks)
        if name == "actions":
            return moves_of(given)
        if name in ("player", "winner"):
            return "X" if given == module.X else "O" if given == module.O else repr(given)
        right = (False, True) if name == "terminal" else (-1, 0, 1)
        return repr(next((value for value in right if value == given), given))
    except ChangedBoard:
        return "a change to the board that it was given"
    except (MemoryError, ModuleNotFoundError):
        raise
    except SystemExit:
        return "an exit from the program"
    except Exception as error:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__)
                 if frame.f_globals is vars(module)]
        place = f" on line {lines[-1]}" if lines else ""
        cause = str(error).replace("'ttt_source'", "'tictactoe'")
        return f"!{type(error).__name__}{place}: {cause}".rstrip(": ")


def call(name: str, marks: str, *more: Any) -> Any:
    """What a function gives. The empty board is the module's own, as it is in a real game."""
    board = board_of(marks)
    if marks == ".../.../..." and hasattr(module, "initial_state"):
        board = module.initial_state()
    given = getattr(module, name)(board, *more)
    if board != board_of(marks):
        raise ChangedBoard
    return given


def choices(marks: str) -> str:
    """Each move that `minimax` gives, with `;` between, after a `?` if it drew a random number."""
    state, start = random.getstate(), time.process_time()
    seen, is_random = set(), False
    for _ in range(MOST_TRIES):
        seen.add(shown(call("minimax", marks)))
        is_random = is_random or len(seen) > 1 or random.getstate() != state
        # Asking again is worth more where chance has been seen, or is likely: in the opening.
        allowance = 0.002 if is_random else 0.05 if marks.count(".") > 7 else 0.0001
        if time.process_time() - start > allowance:
            break
    return "?" * is_random + ";".join(sorted(seen))


def board_of(marks: str) -> list[list[Any]]:
    values = {"X": module.X, "O": module.O, ".": module.EMPTY}
    return [[values[mark] for mark in row] for row in marks.split("/")]


def marks_of(board: Any) -> str:
    """The inverse of `board_of`. What is not a board stays as Python writes it."""
    try:
        values = [module.X, module.O, module.EMPTY]
        marks = "/".join("".join("XO."[values.index(value)] for value in row) for row in board)
        return marks if board == board_of(marks) else repr(board)
    except (TypeError, ValueError):
        return repr(board)


def moves_of(moves: Any) -> str:
    """A set of moves, in order. Anything else comes after the name of its type."""
    if isinstance(moves, Set):
        return "{" + ", ".join(sorted(map(shown, moves))) + "}"
    return f"the {type(moves).__name__} {moves!r}"


def shown(move: Any) -> str:
    """A move as Python writes it, with NumPy's integers and named tuples as plain ones."""
    if isinstance(move, tuple) and all(hasattr(number, "__index__") for number in move):
        move = tuple(map(int, move))
    return repr(move)
