"""Stands in for the screen and the keyboard, so that no window opens and nothing waits.

A stand-in takes any order. What it would have answered is unknown, so to read one is refused.
"""

from __future__ import annotations

import builtins
import re
import sys
import time
from importlib.machinery import ModuleSpec
from typing import Any, NoReturn

LIBRARIES = """tkinter Tkinter customtkinter ttkbootstrap turtle guizero easygui PySimpleGUI pygame
    pgzrun pyglet arcade kivy wx PyQt5 PyQt6 PySide2 PySide6 curses getpass webbrowser winsound
    playsound""".split()
# Methods that promise to call a function later, which a stand-in never does.
TIMERS = {"after", "after_idle", "ontimer", "schedule_once", "singleShot"}
READS = "bool eq ne lt le gt ge hash len iter contains str repr format int float index".split()
SUMS = "add sub mul truediv floordiv mod or and".split()
# More orders than this in one statement or one call are taken for a game loop.
MOST_ORDERS = 100_000


class Refusal(BaseException):
    """Stops code that needs a screen or a person. It says what the code does."""


class Use:
    """What has been asked of the stand-ins."""

    ever = False
    orders = 0
    refusal = ""

    @classmethod
    def start(cls) -> None:
        cls.orders, cls.refusal = 0, ""


def refuse(what: str) -> NoReturn:
    Use.refusal = what
    raise Refusal(what)


def take_order() -> None:
    Use.ever, Use.orders = True, Use.orders + 1
    if Use.orders > MOST_ORDERS:
        refuse("it runs a game loop")


def read_window(*_arguments: object) -> NoReturn:
    refuse("it reads from a window")


def read_input(*_arguments: object) -> NoReturn:
    refuse("it reads input")


def order(*_arguments: object, **_named: object) -> StandIn:
    take_order()
    return StandIn()


def part(_owner: object, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    if name in TIMERS:
        return lambda *_arguments: refuse("it leaves work to a window's timer")
    return order()


class Widget:
    """The base of a class that the file derives from one of a window library's."""

    def __init__(self, *_arguments: object, **_named: object) -> None:
        take_order()

    __getattr__ = part
    __getitem__ = __setitem__ = order


class StandIn:
    """Anything that comes from a window library."""

    __getattr__ = part
    __call__ = __getitem__ = __setitem__ = __neg__ = order

    def __setattr__(self, _name: str, _value: object) -> None:
        take_order()

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (type("Widget", (Widget,), {}),)


for operation in READS:
    setattr(StandIn, f"__{operation}__", read_window)
for operation in SUMS + ["r" + name for name in SUMS]:
    setattr(StandIn, f"__{operation}__", order)


def known(value: object) -> object:
    """`value`, unless it is a stand-in. Python lets no object see that `is` tests it."""
    return read_window() if type(value) is StandIn else value


def star_names(importer: dict[str, Any]) -> list[str]:
    """What `import *` gives a module: each word of its file that means nothing yet."""
    with open(importer["__file__"], encoding="utf-8", errors="replace") as file:
        words = set(re.findall(r"\b[A-Za-z]\w*", file.read()))
    return list(words - set(importer) - set(vars(builtins)))


class Library(type(sys)):  # type: ignore[misc]
    def __getattr__(self, name: str) -> Any:
        return star_names(sys._getframe(1).f_globals) if name == "__all__" else part(self, name)


class Importer:
    """Answers an import of a window library, whether or not that is installed."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        loader: Any = self
        is_ours = name.split(".")[0] in LIBRARIES
        return ModuleSpec(name, loader, is_package=True) if is_ours else None

    def create_module(self, spec: ModuleSpec) -> Library:
        return Library(spec.name)

    def exec_module(self, _module: Library) -> None:
        take_order()


class Keyboard:
    read = readline = readlines = __iter__ = read_input


def install() -> None:
    importer: Any = Importer()
    sys.meta_path.insert(0, importer)
    vars(builtins).update(input=read_input, ttt_known=known, TttRefusal=Refusal)
    vars(sys).update(stdin=Keyboard())
    vars(time).update(sleep=lambda _seconds: take_order())
