"""Stubs the screen and the keyboard, so that no window opens and nothing waits.

A stub ignores calls and writes. What it would have returned is unknown, so a read is refused.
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
# Methods that promise to call a function later, which a stub never does.
TIMERS = {"after", "after_idle", "ontimer", "schedule_once", "singleShot"}
READS = "bool eq ne lt le gt ge hash len iter contains str repr format int float index".split()
SUMS = "add sub mul truediv floordiv mod or and".split()
# More calls than this in one statement or one call are taken for a game loop.
MOST_CALLS = 100_000


class Refusal(BaseException):
    """Stops code that needs a screen or a person. It says what the code does."""


class Use:
    """What has been asked of the stubs."""

    ever = False
    calls = 0
    refusal = ""

    @classmethod
    def start(cls) -> None:
        cls.calls, cls.refusal = 0, ""


def refuse(what: str) -> NoReturn:
    Use.refusal = what
    raise Refusal(what)


def record_call() -> None:
    Use.ever, Use.calls = True, Use.calls + 1
    if Use.calls > MOST_CALLS:
        refuse("it runs a game loop")


def read_window(*_arguments: object) -> NoReturn:
    refuse("it reads from a window")


def read_input(*_arguments: object) -> NoReturn:
    refuse("it reads input")


def ignore(*_arguments: object, **_named: object) -> Stub:
    record_call()
    return Stub()


def part(_owner: object, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    if name in TIMERS:
        return lambda *_arguments: refuse("it leaves work to a window's timer")
    return ignore()


class Widget:
    """The base of a class that the file derives from one of a window library's."""

    def __init__(self, *_arguments: object, **_named: object) -> None:
        record_call()

    __getattr__ = part
    __getitem__ = __setitem__ = ignore


class Stub:
    """Anything that comes from a window library."""

    __getattr__ = part
    __call__ = __getitem__ = __setitem__ = __neg__ = ignore

    def __setattr__(self, _name: str, _value: object) -> None:
        record_call()

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (type("Widget", (Widget,), {}),)


for operation in READS:
    setattr(Stub, f"__{operation}__", read_window)
for operation in SUMS + ["r" + name for name in SUMS]:
    setattr(Stub, f"__{operation}__", ignore)


def known(value: object) -> object:
    """`value`, unless it is a stub. Python lets no object see that `is` tests it."""
    return read_window() if type(value) is Stub else value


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
        record_call()


class Keyboard:
    read = readline = readlines = __iter__ = read_input


def install() -> None:
    importer: Any = Importer()
    sys.meta_path.insert(0, importer)
    vars(builtins).update(input=read_input, ttt_known=known, TttRefusal=Refusal)
    vars(sys).update(stdin=Keyboard())
    vars(time).update(sleep=lambda _seconds: record_call())
