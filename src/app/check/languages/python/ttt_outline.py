"""Lists the functions that a file defines as it loads. The file is parsed, and never run.

Its argument is the file. It writes JSON beside it: for each function, the classes around it, its
name, its parameters but for a method's first, and its line.
"""

from __future__ import annotations

import ast
import json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def is_for_a_program(node: ast.AST) -> bool:
    """Whether it is an `if` on `__name__`, whose body a driver never runs."""
    test = node.test if isinstance(node, ast.If) else ast.Constant(None)
    return any(getattr(part, "id", "") == "__name__" for part in ast.walk(test))


def functions(node: ast.AST, classes: list[str]) -> Iterator[list[Any]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            decorators = [getattr(decorator, "id", "") for decorator in child.decorator_list]
            is_method = bool(classes) and "staticmethod" not in decorators
            parameters = [parameter.arg for parameter in child.args.posonlyargs + child.args.args]
            yield [classes, child.name, parameters[is_method:], child.lineno]
        elif isinstance(child, ast.ClassDef):
            yield from functions(child, [*classes, child.name])
        elif not isinstance(child, ast.AsyncFunctionDef) and not is_for_a_program(child):
            yield from functions(child, classes)


with open(sys.argv[1], encoding="utf-8") as source:
    found = list(functions(ast.parse(source.read()), []))
with open(sys.argv[1] + ".json", "w", encoding="utf-8") as out:
    json.dump(found, out)
