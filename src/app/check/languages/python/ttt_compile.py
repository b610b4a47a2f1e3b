"""Compiles a Python solution, and does once all that the driver need not do at each start.

Arguments: Python 2 or 3, and the file's name in tracebacks. Then, unless it is a whole
program, the class, the function and its line.
"""

from __future__ import annotations

import ast
import builtins
import importlib
import importlib.util
import json
import marshal
import sys
import traceback
from collections.abc import Iterator
from typing import Any

# LeetCode imports these, and everything in them. Where two have one name, the later counts.
OPENED = """typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json""".split()
# It has these by name only.
NAMED = """abc array cmath dataclasses decimal enum fractions numbers os queue threading time
    sortedcontainers""".split()
SORTED = ["SortedDict", "SortedKeyList", "SortedList", "SortedSet"]
IMPORTS = (ast.Import, ast.ImportFrom)
# What shows that a statement belongs to a program around the solution.
OUTSIDE = {"argv", "fileinput", "input", "open", "raw_input", "stdin"}

# A whole program takes its path from its last argument, and tells if it lacks a library. If `ttt`
# is going to fork it, it hands itself over to be run again. None of this gives it a new name.
PROGRAM_START = """
del __import__('sys').argv[:-1]
__file__ = __import__('sys').argv[0]
__import__('sys').path.insert(1, __import__('os').path.dirname(__file__))
__import__('sys').excepthook = lambda *crash: __import__('ttt_missing').on_crash(*crash)
if __import__('os').environ.pop('TTT_FORKS', None):
    __import__('ttt_forks').serve(__import__('sys')._getframe(), {modules})
if __import__('os').environ.pop('TTT_FAST_EXIT', None):
    __import__('ttt_fast_exit').run_again(__import__('sys')._getframe())
"""


def parts(node: ast.AST) -> Iterator[ast.AST]:
    """All under `node` that may run, which leaves out the hints of functions."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.arg) and child is not getattr(node, "returns", None):
            yield from parts(child)


def names(node: ast.AST) -> set[str]:
    return {part.id for part in parts(node) if isinstance(part, ast.Name)}


def supplied(tree: ast.Module) -> dict[str, tuple[str, str]]:
    """For each of LeetCode's names that the code may use: its module, and its name in that."""
    wanted = names(tree) - set(vars(builtins))
    found = {name: ("sortedcontainers", name) for name in wanted.intersection(SORTED)}
    for title in OPENED:
        module = importlib.import_module(title)
        public = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
        found.update({name: (title, name) for name in wanted.intersection(public)})
    return {**found, **{name: (name, "") for name in wanted.intersection(OPENED + NAMED)}}


def starts_processes(tree: ast.Module) -> bool:
    """Whether it imports a module that runs its functions in other processes."""
    imports = [ast.dump(part) for part in parts(tree) if isinstance(part, IMPORTS)]
    return any("'multiprocessing" in text or "'concurrent" in text for text in imports)


def assigns(statement: ast.stmt, name: str) -> bool:
    """Whether `statement` is there to change `name`, or something in it."""
    targets = getattr(statement, "targets", [])
    if isinstance(statement, ast.AugAssign):
        targets = [statement.target]
    return any(name in names(goal) for goal in targets) or getattr(statement, "name", "") == name


def read_tables(tree: ast.Module, line: int) -> set[str]:
    """The names that are set at the top level before `line`, and that a definition there uses."""
    before = [part for part in tree.body if part.lineno <= line]
    used = {name for part in before if hasattr(part, "name") for name in names(part)}
    targets = [target for part in before for target in getattr(part, "targets", [])]
    return {name for target in targets for name in names(target)} & used


def declared(statement: ast.stmt) -> set[str]:
    """The names that `statement` imports, defines or plainly assigns."""
    aliases = [part for part in parts(statement) if isinstance(part, ast.alias)]
    found = {alias.asname or alias.name.split(".")[0] for alias in aliases}
    found.update(getattr(target, "id", "") for target in getattr(statement, "targets", []))
    return (found | {getattr(statement, "name", "")}) - {""}


def plan(tree: ast.Module, file: str, owner: str, function: str, line: int) -> list[Any]:
    """For each statement: its code, its lines, the names that it declares, and its role.

    The `solution` must load. So must the `prelude` on the way to it, as on LeetCode, but for what
    this machine lacks. The rest is `extra`: it follows the solution, a test of an earlier attempt,
    or a read of input. An extra that uses the solution is a `test`.
    """
    outermost, steps = (owner or function).split(".")[0], []
    role, tables = "prelude", read_tables(tree, line)
    for statement in tree.body:
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        inner = list(parts(statement))
        attributes = {part.attr for part in inner if isinstance(part, ast.Attribute)}
        is_outside = not (names(statement) | attributes).isdisjoint({*OUTSIDE, outermost})
        if first <= line <= last or first > line and assigns(statement, outermost):
            role = "solution"
        elif first > line and not is_outside and any(assigns(statement, name) for name in tables):
            role = "solution"
        elif first > line or is_outside and not hasattr(statement, "name"):
            role = "extra"
        # It inherits this file's `annotations`, so an unknown name in a hint does no harm.
        code = compile(ast.Module([statement], []), file, "exec")
        is_test = role == "extra" and (outermost in names(statement) or function in attributes)
        steps.append((code, first, last, declared(statement), "test" if is_test else role))
    return steps


def parse(copy: str, file: str, version: str) -> ast.Module:
    """Our `copy` of `file` as a tree of Python 3. Python finds its encoding."""
    with open(copy, "rb") as source:
        tree = ast.parse(source.read(), file)
    compile(tree, file, "exec", dont_inherit=True)
    if version == "3":
        return tree
    import ttt_python2

    if line := ttt_python2.first_newer(tree):
        reason = "this needs Python 3, and other lines need Python 2"
        raise SyntaxError(reason, (file, line, None, None))
    ttt_python2.translate(tree)
    return starting_with("globals().update(__import__('ttt_python2').start())", tree)


def starting_with(code: str, tree: ast.Module) -> ast.Module:
    """`tree` with `code` put first, but for a docstring and imports from `__future__`."""
    start = int(ast.get_docstring(tree) is not None)
    start += sum(getattr(statement, "module", "") == "__future__" for statement in tree.body)
    added = ast.parse(code)
    # A debugger must not take our lines for the user's.
    for node in ast.walk(added):
        vars(node).update({"lineno": 1, "end_lineno": 1, "col_offset": 0, "end_col_offset": 0})
    tree.body[start:start] = added.body
    return tree


def shared_modules(tree: ast.Module, version: str) -> list[str]:
    """The modules that a whole program is sure to import, and that are Python's own or ours."""
    imported = [part.module or "" for part in tree.body if isinstance(part, ast.ImportFrom)]
    for part in tree.body:
        imported += [alias.name for alias in part.names] if isinstance(part, ast.Import) else []
    ours = ["ttt_python2"] if version == "2" else []
    return ours + [name for name in imported if name in getattr(sys, "stdlib_module_names", ())]


def compile_neighbours() -> None:
    """Compiles the files of Python 2 that it imports, whose copies are given by their paths."""
    with open("ttt_neighbours.json", encoding="utf-8") as file:
        trees = {path: parse(copy, path, "2") for path, copy in json.load(file).items()}
    codes = {path: compile(tree, path, "exec", dont_inherit=True) for path, tree in trees.items()}
    with open("ttt_neighbours", "wb") as out:
        marshal.dump(codes, out)


def main(version: str, file: str, *entry: str) -> None:
    tree = parse("ttt_source.py", "ttt_source.py", version)
    if version == "2":
        compile_neighbours()
    if entry:
        steps = plan(tree, file, entry[0], entry[1], int(entry[2]))
        with open("ttt_plan", "wb") as out:
            marshal.dump((supplied(tree), steps, starts_processes(tree)), out)
        return
    start = PROGRAM_START.format(modules=shared_modules(tree, version))
    tree = starting_with(start, tree)
    with open("ttt_program.pyc", "wb") as out:
        out.write(importlib.util.MAGIC_NUMBER + bytes(12))
        marshal.dump(compile(tree, file, "exec", dont_inherit=True), out)


try:
    main(*sys.argv[1:])
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
