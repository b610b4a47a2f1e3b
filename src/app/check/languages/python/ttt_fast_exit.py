"""Runs a whole program so that it ends quickly, for when it is forked thousands of times.

To take the whole interpreter apart at the end would be most of a fork's time.
"""

from __future__ import annotations

import atexit
import os
import sys
from types import FrameType


def run_again(program: FrameType) -> None:
    """Runs `program` from its start, and exits. Its threads and its exit handlers get to finish."""
    atexit.register(leave, program.f_globals)
    try:
        exec(program.f_code, program.f_globals)
    except BaseException as end:
        code = end.code if isinstance(end, SystemExit) else 1
        if code not in (None, 0) or isinstance(code, float):
            # A failure ends in the usual way.
            atexit.unregister(leave)
        raise
    sys.exit()


def leave(names: dict[str, object]) -> None:
    sys.stdout.flush()
    # This closes the files that the program has left open.
    names.clear()
    for stream in filter(None, [sys.stdout, sys.__stdout__]):
        stream.flush()
    os._exit(0)
