"""Forks a whole program for each input. `languages/README.md` sets out the protocol."""

from __future__ import annotations

import gc
import importlib
import os
from types import FrameType

import ttt_fast_exit

CALLS, ANSWERS = 3, 4
MOST_OUTPUT = 4096


def serve(program: FrameType, modules: list[str]) -> None:
    """Runs `program` for each input, in a fork. All of them share the `modules`."""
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
                ttt_fast_exit.run_again(program)
            close(its_input, its_output)
            relay(fork, from_output)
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
