"""Forks a whole program for each input. `docs/extending.md` sets out the protocol."""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import sys
from types import CodeType

CALLS, ANSWERS = 3, 4
MOST_OUTPUT = 4096


def serve(modules: list[str]) -> None:
    """Runs the program that calls it again for each input, in a fork. All share the `modules`."""
    program = sys._getframe(1)
    for module in modules:
        importlib.import_module(module)
    # A fork's collector would touch, and so copy, all that is here already.
    gc.freeze()
    with open(CALLS, "rb") as calls:
        for line in calls:
            (its_input, to_input), (from_output, its_output) = os.pipe(), os.pipe()
            os.write(to_input, line[:-1].replace(b"\r", b"\n"))
            os.close(to_input)
            fork = os.fork()
            if fork == 0:
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                close(its_input, its_output, from_output, ANSWERS)
                calls.close()
                run(program.f_code, program.f_globals)
            close(its_input, its_output)
            relay(fork, from_output)
    os._exit(0)


def run(code: CodeType, names: dict[str, object]) -> None:
    """Runs the program, and exits as it would. Its threads and its exit handlers get to finish."""
    atexit.register(leave, names)
    try:
        exec(code, names)
    except SystemExit as end:
        if end.code not in (None, 0) or isinstance(end.code, float):
            os._exit(1)
    except BaseException:
        os._exit(1)
    sys.exit()


def leave(names: dict[str, object]) -> None:
    """Ends a fork that went well. To take the whole interpreter apart would be most of its time."""
    sys.stdout.flush()
    # This closes the files that the program has left open.
    names.clear()
    for stream in filter(None, [sys.stdout, sys.__stdout__]):
        stream.flush()
    os._exit(0)


def relay(fork: int, from_output: int) -> None:
    """Sends on what `fork` prints, if it ends well."""
    with open(from_output, "rb") as pipe:
        output = pipe.read(MOST_OUTPUT)
    if len(output) == MOST_OUTPUT or os.waitpid(fork, 0)[1] != 0:
        os._exit(1)
    os.write(ANSWERS, output.replace(b"\n", b"\r") + b"\n")


def close(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.close(descriptor)
