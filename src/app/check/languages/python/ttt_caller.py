"""Loads a Python file, and runs the code of `--call` in it. Its argument is the user's file."""

from __future__ import annotations

import ast
import functools
import json
import os
import sys
import traceback
from types import CodeType
from typing import Any, NoReturn

import ttt_stubs
from ttt_stubs import Refusal, Use

OUT_OF_MEMORY, CANNOT_TELL = 251, 253
HERE = os.path.dirname(os.path.abspath(__file__))
COPY, CALL = "ttt_source.py", "--call"
GIVEN = ("cells", "grid", "mark", "other")
CURE = "Start --call by replacing the function that does so."
COMPLAINTS = os.dup(2)
PRINTS = sys.stdout = sys.stderr = open(1, "w", 1, "utf-8", "replace", closefd=False)
with open(os.path.join(HERE, COPY), "rb") as copy:
    TEXT = copy.read()
TREE = ast.parse(TEXT, COPY)

# Each statement that failed as the file was loaded, with its error.
left_out: dict[ast.stmt, str] = {}


def end(text: str, code: int) -> NoReturn:
    if not PRINTS.closed:
        PRINTS.flush()
    os.write(COMPLAINTS, text.encode(errors="replace"))
    os._exit(code)


def give_up(reason: str) -> NoReturn:
    end(f"\nttt-cannot-tell {reason}\n", CANNOT_TELL)


def described(error: BaseException) -> str:
    text = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
    return text.split("\n")[0].rstrip(": ")


def guard(tree: ast.Module, has_window: bool) -> None:
    """Lets no `except` swallow a refusal, and no `is` test a stub unseen."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Try):
            refusal = ast.Name("TttRefusal", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(refusal, None, [ast.Raise()]))
        elif has_window and isinstance(node, ast.Compare):
            if isinstance(node.ops[0], (ast.Is, ast.IsNot)):
                node.left = ast.Call(ast.Name("ttt_known", ast.Load()), [node.left], [])
    ast.fix_missing_locations(tree)


def load(path: str) -> dict[str, Any]:
    """Runs the file a statement at a time, and goes on after any that fails. Gives its names."""
    if os.path.exists(os.path.join(HERE, "ttt_python2.py")):
        give_up("--call needs Python 3, and the file reads as Python 2.")
    guard(TREE, any(library.encode() in TEXT for library in ttt_stubs.LIBRARIES))
    sys.path.insert(0, os.path.dirname(path))
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    names.update(__file__=path, own=module)
    for statement in TREE.body:
        Use.start()
        try:
            exec(compile(ast.Module([statement], []), COPY, "exec"), names)
        except BaseException as error:
            left_out[statement] = described(error)
            # A variable must not keep a value that the file meant to replace.
            for target in getattr(statement, "targets", []):
                names.pop(getattr(target, "id", ""), None)
    return names


def first_line() -> str:
    """The lines of each statement that was left out, and after a tab the first one's error."""
    spans = " ".join(f"{statement.lineno}-{statement.end_lineno}" for statement in left_out)
    return f"{spans}\t{next(iter(left_out.values()))}" if left_out else ""


@functools.lru_cache(maxsize=None)
def compiled(code: str) -> tuple[CodeType, CodeType]:
    """The statements of `code`, and its last expression.

    The names that it is given are respelled, so that they replace none of the file's own.
    """
    try:
        tree = ast.parse(code.strip(), CALL)
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id in GIVEN:
                node.id = "ttt_" + node.id
            elif isinstance(node, ast.arg) and node.arg in GIVEN:
                node.arg = "ttt_" + node.arg
        last = tree.body.pop() if tree.body else None
        if not isinstance(last, ast.Expr):
            raise SyntaxError("it must end with an expression, which is the answer")
        return compile(tree, CALL, "exec"), compile(ast.Expression(last.value), CALL, "eval")
    except SyntaxError as error:
        give_up(f"--call `{code}` has an error: SyntaxError: {error.msg}")


def spelled(result: Any) -> str:
    """`result` as Python shows it, but with any sequence as a list, and numpy's values as plain."""
    if type(result).__module__ == "numpy":
        result = result.tolist()
    if isinstance(result, (list, tuple)):
        return f"[{', '.join(map(spelled, result))}]"
    text = repr(result)
    if " at 0x" in text:
        kind = type(result).__name__
        give_up(f"--call gives a {kind}, which cannot be compared. End it with a plain value.")
    return text.replace("\n", " ")


def truth(result: Any) -> str:
    """`0` if `result` is falsy, else `1`. A numpy array has no truth value, and gets `1`."""
    return "1" if getattr(result, "ndim", 0) or result else "0"


def explain(error: BaseException, code: str) -> NoReturn:
    """Ends the run. Only an error of the file's own making is a crash."""
    every = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in every if not frame.filename.startswith((HERE, CALL))]
    if why_undefined(error):
        give_up(f"--call `{code}` stopped with {described(error)}{why_undefined(error)}")
    if not frames:
        give_up(f"--call `{code}` has an error: {described(error)}")
    if Use.calls and "Stub" in described(error) or isinstance(error, ModuleNotFoundError):
        give_up(f"It needs what is not here: {described(error)}")
    stack = "".join(traceback.format_list(frames))
    text = f"Traceback (most recent call last):\n{stack}{described(error)}\n"
    end(text, OUT_OF_MEMORY if isinstance(error, MemoryError) else 1)


def sets(statement: ast.stmt, name: str) -> bool:
    """Whether `statement` has code that would give the file a variable `name`."""
    nodes = list(ast.walk(statement))
    if any(isinstance(node, ast.Global) and name in node.names for node in nodes):
        return True
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return statement.name == name
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    found = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    found |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return name in found or "*" in found and statement in left_out


def why_undefined(error: BaseException) -> str:
    """If `error` is for want of a name that the file sets somewhere, what became of that."""
    if type(error) is not NameError or "'" not in str(error):
        return ""
    for statement in TREE.body:
        if sets(statement, str(error).split("'")[1]):
            reason = left_out.get(statement, "it belongs to the game")
            return f"\nThe code at line {statement.lineno} would set it, but did not run: {reason}"
    return ""


def answer(names: dict[str, Any], question: dict[str, Any]) -> str:
    code, is_trial = question.pop("code"), question.pop("trial")
    statements, last = compiled(code)
    names.update({"ttt_" + name: value for name, value in question.items()})
    Use.start()
    try:
        exec(statements, names)
        result = eval(last, names)
        text = truth(result) + spelled(result)
    except BaseException as error:
        if is_trial:
            return "="
        if not Use.refusal:
            explain(error, code)
    if Use.refusal:
        give_up(f"Its answer cannot be known here, since {Use.refusal}. {CURE}")
    return ("~" if Use.ever else "=") + text


def main() -> None:
    path = sys.argv.pop()
    ttt_stubs.install()
    with open(3, "rb") as questions, open(4, "w", encoding="utf-8", errors="replace") as answers:
        names = load(path)
        print(first_line(), file=answers, flush=True)
        for line in questions:
            if line == b"\n":
                PRINTS.flush()
                print(file=answers, flush=True)
            else:
                print(answer(names, json.loads(line)), file=answers)
    # A thread that the file has started must not keep the process alive.
    os._exit(0)


main()
