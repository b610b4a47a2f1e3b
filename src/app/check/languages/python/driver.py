"""Calls a Python solution, from the plan that `ttt_compile.py` made of it.

Arguments: what it takes, what it gives, the class, the function, and the user's file.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

# It starts many times in a check, so it imports little.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO, NoReturn

# The solution may rebind a builtin. These copies stay as they are.
globals().update({name: value for name, value in vars(builtins).items() if name[0] != "_"})

OFFSET = 16
NUMBERS = bytes((byte - OFFSET) % 256 for byte in range(256))
STEPPED, DRY = 1, 2
OUT_OF_MEMORY = 251
HERE = os.path.dirname(os.path.abspath(__file__))
Module = type(sys)

# The names that are undefined because an import failed, and its error. `*` stands for any name.
undefined: dict[str, BaseException] = {}


def refuse_input(*_prompt: object) -> NoReturn:
    """Unlike an `EOFError`, this ends a loop that asks again after any exception."""
    raise SystemExit("it reads input")


def new_module(path: str) -> dict[str, Any]:
    """The names of an empty module that can import what the file at `path` could."""
    folder = top = os.path.dirname(path)
    sys.path.append(folder)
    while os.path.exists(os.path.join(top, "__init__.py")) and top != os.path.dirname(top):
        top = os.path.dirname(top)
        sys.path.append(top)
    # Relative imports need packages. These stand for its folder and the two above.
    for package, up in ("ttt", "../.."), ("ttt.above", ".."), ("ttt.above.here", "."):
        sys.modules[package] = Module(package)
        sys.modules[package].__path__ = [os.path.normpath(os.path.join(folder, up))]
    names = vars(sys.modules.setdefault("solution", Module("solution")))
    names.update(__file__=path, __package__=package, input=refuse_input)
    return names


def supply(supplied: dict[str, tuple[str, str]]) -> dict[str, Any]:
    """The names that LeetCode would have imported."""
    names = {}
    for name, (module, member) in supplied.items():
        try:
            names[name] = getattr(__import__(module), member) if member else __import__(module)
        except ImportError as error:
            undefined[name] = error
    return names


def load(path: str) -> tuple[dict[str, Any], str]:
    """Runs the file, a statement at a time. Gives its names, and the statements left out."""
    with open(os.path.join(HERE, "ttt_plan"), "rb") as file:
        wanted, steps, starts_processes = marshal.load(file)
    # Before the file's folder can be imported from, so that no neighbour is supplied.
    supplied = supply(wanted)
    if starts_processes:
        # Only a fork has the module, which no file holds.
        __import__("multiprocessing").set_start_method("fork")
    names = new_module(path)
    names.update(supplied)

    left_out: list[tuple[int, int, str]] = []
    for code, first, last, declared, role in steps:
        try:
            exec(code, names)
        except (Exception, SystemExit) as error:
            cause = first_cause(error)
            # A notebook goes on after any cell that fails.
            if not may_leave_out(role, declared, cause, bool(left_out) or path.endswith(".ipynb")):
                raise
            if isinstance(cause, ImportError):
                undefined.update(dict.fromkeys(declared, cause))
                # What it meant to declare must not fall back on an older value, or on LeetCode's.
                for name in declared:
                    if not isinstance(names.get(name), Module):
                        names.pop(name, None)
            left_out.append((first, last, f"{type(error).__name__}: {error}".rstrip(": ")))
    return names, first_line(left_out)


def may_leave_out(role: str, declared: set[str], error: BaseException, is_later: bool) -> bool:
    """Whether a statement that failed can be spared. `is_later` says that it may need another."""
    if role == "solution" or isinstance(error, MemoryError):
        return False
    if isinstance(error, ImportError):
        # What it declares will be missed if it is needed. A change to a table would not be.
        return role == "test" or bool(declared)
    return role != "prelude" or is_later or isinstance(error, (OSError, SystemExit))


def first_cause(error: BaseException) -> BaseException:
    """The failed import that left a name undefined, if `error` is for that name. Else `error`."""
    if type(error) is not NameError or "'" not in str(error):
        return error
    return undefined.get(str(error).split("'")[1]) or undefined.get("*") or error


def first_line(left_out: list[tuple[int, int, str]]) -> str:
    """The lines of each statement that was left out, and after a tab the first one's error."""
    spans = " ".join([f"{first}-{last}" for first, last, _ in left_out])
    return f"{spans}\t{left_out[0][2]}" if left_out else ""


def find(names: dict[str, Any], owner: str, function: str) -> Any:
    """The class that holds `function`. Functions that have none are given one."""
    if owner:
        found: Any = sys.modules["solution"]
        for name in owner.split("."):
            found = getattr(found, name)
        # A `Solution` that inherits the function may override what it calls.
        subclass = names.get("Solution")
        is_subclass = isinstance(subclass, type) and found in subclass.__mro__
        return subclass if is_subclass and function not in vars(subclass) else found
    if parameters(names[function])[:1] != ("self",):
        return type("Solution", (), {function: staticmethod(names[function])})
    methods = {name: value for name, value in names.items() if is_method(value)}
    return type("Solution", (), methods)


def parameters(function: Any) -> tuple[str, ...]:
    code = function.__code__ if isinstance(function, type(find)) else None
    return code.co_varnames[: code.co_argcount] if code else ()


def is_method(value: Any) -> bool:
    return parameters(value)[:1] == ("self",) or isinstance(value, (staticmethod, classmethod))


def numbers(line: bytes) -> Any:
    width, flat = line[1] - OFFSET, line[2:-1].translate(NUMBERS)
    return memoryview(flat).cast("B", (len(flat) // width, width)).tolist()


def texts(line: bytes) -> Any:
    return line[1:-1].decode().split("\t")


def spelled(result: Any, gives: str) -> str:
    """`result` as an answer. One of the wrong type names its type, so it cannot pass for right."""
    kind = type(result)
    if gives.startswith("text") and issubclass(kind, str) and not result.startswith("error:"):
        return "".join([result])
    if gives == "boolean" and kind is bool:
        return "true" if result else "false"
    is_integer = issubclass(kind, int) or kind.__module__ == "numpy" and "int" in kind.__name__
    if gives == "integer" and is_integer and kind is not bool:
        return str(int(result))
    return "None" if result is None else f"{result!r} ({kind.__name__})"


def spelled_error(error: ValueError) -> str:
    """`error` as an answer. Exercism's tests compare its very type, and its first argument."""
    message, kind = error.args[0] if error.args else "", type(error)
    if kind is not ValueError:
        return f"error: {message} ({kind.__name__}, not ValueError)"
    return f"error: {message}" if isinstance(message, str) else f"error: {message!r} (not a str)"


def function_caller(solution: Any, function: str, takes: str, gives: str) -> Callable[[bytes], str]:
    argument = numbers if takes == "numbers" else texts
    allowed = (ValueError,) if gives == "text_or_error" else ()
    plain = str if gives == "text" else None
    result: Any = None

    def answer(line: bytes) -> str:
        nonlocal result
        try:
            method, given = getattr(solution(), function), argument(line)
            if line[0] != DRY + OFFSET:
                result = method(given)
        except allowed as error:
            return spelled_error(error)
        return result if type(result) is plain else spelled(result, gives)

    return answer


def method_caller(make: Any, function: str, answers: BinaryIO) -> Callable[[bytes], str]:
    def answer(line: bytes) -> str:
        flat = iter(line[:-1].translate(NUMBERS))
        pace = next(flat)
        method, dots = getattr(make(next(flat)), function), ""
        for a, b, c in zip(flat, flat, flat):  # noqa: B905 (Python 3.8 has no `strict`)
            result = 0 if pace == DRY else method(a, b, c)
            if (result or type(result) is not int) and (text := spelled(result, "integer")) != "0":
                return dots + text
            if pace == STEPPED:
                answers.write(b".")
                answers.flush()
            else:
                dots += "."
        return dots

    return answer


def flush(prints: Any) -> None:
    """Sends on what the solution has printed, unless it has closed its stream."""
    try:
        prints.flush()
    except (OSError, ValueError):
        pass


def serve(calls: BinaryIO, answers: BinaryIO, prints: Any) -> None:
    takes, gives, owner, function, path = sys.argv[1:]
    del sys.argv[1:]
    if os.path.exists(os.path.join(HERE, "ttt_adapter.py")):
        new_module(path)
        names, left_out, owner, function = vars(__import__("ttt_adapter")), "", "", "answer"
    else:
        names, left_out = load(path)
    found = find(names, owner, function)
    if takes == "object":
        answer = method_caller(found, function, answers)
    else:
        answer = function_caller(found, function, takes, gives)

    def send(lines: list[str]) -> None:
        flush(prints)
        text = "\n".join(lines) + "\n"
        if text.count("\n") > len(lines):
            text = "\n".join([line.replace("\n", "\\n") for line in lines]) + "\n"
        answers.write(text.encode(errors="replace"))
        answers.flush()

    send([left_out])
    batch: list[str] = []
    for line in calls:
        if line == b"\n":
            send([*batch, ""])
            batch.clear()
        else:
            batch.append(answer(line))


def explain(error: BaseException) -> tuple[str, int]:
    """What to print of a crash, and the code to exit with."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    return text, OUT_OF_MEMORY if isinstance(error, MemoryError) else 1


def main() -> None:
    # The solution's streams are its own, to close or to replace.
    complaints, is_debugged = os.dup(2), "bdb" in sys.modules
    prints = sys.stdout = sys.stderr = open(1, "w", 1, "utf-8", "replace", closefd=False)
    with open(3, "rb", closefd=False) as calls, open(4, "wb", closefd=False) as answers:
        try:
            serve(calls, answers, prints)
        except Exception as error:
            if is_debugged:
                raise  # For the debugger to look into.
            flush(prints)
            __import__("ttt_missing").exit_if_missing(first_cause(error), complaints)
            text, code = explain(first_cause(error))
            os.write(complaints, text.encode(errors="replace"))
            os._exit(code)


if __name__ == "__main__":
    main()
