"""What Python 2 spells as Python 3 does, and means otherwise."""

from __future__ import annotations

import ast
import copy
import functools
import importlib
import itertools
import marshal
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

NEWER_NODES = {
    *"AnnAssign AsyncFunctionDef JoinedStr MatMult Match NamedExpr Nonlocal".split(),
    *"TryStar TypeAlias YieldFrom".split(),
}
NEWER_FIELDS = "annotation cause kwonlyargs posonlyargs returns type_params".split()
NEWER_IMPORTS = {"accumulate", "cache", "dataclasses", "enum", "lru_cache", "pairwise", "typing"}
RENAMED = {"has_key": "__contains__", "iteritems": "items", "iterkeys": "keys",
           "itervalues": "values", "maxint": "maxsize"}


def first_newer(tree: ast.Module) -> int | None:
    """The first line that Python 2 would refuse, if there is one."""
    has_print = "print_function" in futures(tree)
    lines = (getattr(item, "lineno", 1) for item in ast.walk(tree) if is_newer(item, has_print))
    return min(lines, default=None)


def futures(tree: ast.Module) -> set[str]:
    imports = (item for item in tree.body if isinstance(item, ast.ImportFrom))
    return {alias.name for item in imports if item.module == "__future__" for alias in item.names}


def is_newer(node: ast.AST, has_print: bool) -> bool:
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
        return any(isinstance(item, ast.Starred) for item in node.elts)
    if isinstance(node, ast.Dict):
        return None in node.keys
    if isinstance(node, ast.ClassDef) and node.keywords:
        return True
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        names = [getattr(node, "module", ""), *(alias.name for alias in node.names)]
        return not NEWER_IMPORTS.isdisjoint(names)
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", "")
        stars = [isinstance(argument, ast.Starred) for argument in node.args]
        return (
            any(stars[:-1])
            or name == "super" and not node.args
            or name == "print" and not has_print and (bool(node.keywords) or any(stars))
        )
    has_newer_field = any(getattr(node, field, None) for field in NEWER_FIELDS)
    return has_newer_field or type(node).__name__ in NEWER_NODES


def translate(tree: ast.Module) -> None:
    """Turns `tree` into Python 3, which needs the names that `start` gives."""
    Translator("division" not in futures(tree)).visit(tree)


class Translator(ast.NodeTransformer):
    def __init__(self, floors: bool) -> None:
        self.floors = floors

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not (self.floors and isinstance(node.op, ast.Div)):
            return node
        return call("ttt_divide", [node.left, node.right], node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if not (self.floors and isinstance(node.op, ast.Div)):
            return node
        old_value = copy.copy(node.target)
        old_value.ctx = ast.Load()
        quotient = call("ttt_divide", [old_value, node.value], node)
        return ast.copy_location(ast.Assign([node.target], quotient), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        node.attr = RENAMED.get(node.attr, node.attr)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_view = getattr(node.func, "attr", "") in ("keys", "values", "items") and not node.args
        self.generic_visit(node)
        return call("ttt_list", [node], node) if is_view else node


def call(function: str, arguments: list[ast.expr], place: ast.AST) -> ast.expr:
    node = ast.Call(ast.Name(function, ast.Load()), arguments, [])
    return ast.fix_missing_locations(ast.copy_location(node, place))


def listing(lazy: Any) -> Callable[..., list[Any]]:
    return lambda *arguments: list(lazy(*arguments))


def divide(a: Any, b: Any) -> Any:
    return a // b if isinstance(a, int) and isinstance(b, int) else a / b


BUILTINS = {
    **{lazy.__name__: listing(lazy) for lazy in (range, map, filter, zip)},
    "cmp": lambda a, b: (a > b) - (a < b),
    "long": int,
    "raw_input": input,
    "reduce": functools.reduce,
    "unicode": str,
    "xrange": range,
    "ttt_divide": divide,
    "ttt_list": list,
}
ITERTOOLS = {"ifilter": filter, "ifilterfalse": itertools.filterfalse, "imap": map, "izip": zip,
             "izip_longest": itertools.zip_longest}
MODULES = {"ConfigParser": "configparser", "Queue": "queue", "StringIO": "io", "Tkinter": "tkinter",
           "__builtin__": "builtins", "cPickle": "pickle", "cStringIO": "io"}


class Importer:
    """Imports the neighbours as they were translated, and modules by their old names."""

    def __init__(self) -> None:
        with open(os.path.join(os.path.dirname(__file__), "ttt_neighbours"), "rb") as file:
            self.neighbours = marshal.load(file)

    def translated(self, file: str) -> Any:
        """The code of the neighbour at `file`. The path of a copy ends in that of its original."""
        copy = os.path.realpath(file)
        return next((code for path, code in self.neighbours.items() if copy.endswith(path)), None)

    def find_spec(self, name: str, path: Any, _target: Any = None) -> ModuleSpec | None:
        loader: Any = self
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return ModuleSpec(name, loader) if name in MODULES else None
        if not self.translated(spec.origin or ""):
            return None
        spec.loader = loader
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """A plain module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if file := getattr(module, "__file__", None):
            exec(self.translated(file), vars(module))
        else:
            sys.modules[module.__name__] = importlib.import_module(MODULES[module.__name__])


def start() -> dict[str, Any]:
    """Makes Python 2's imports work, and gives its builtins."""
    if not any(isinstance(finder, Importer) for finder in sys.meta_path):
        vars(itertools).update(ITERTOOLS)
        sys.meta_path.insert(0, Importer())
    return BUILTINS
