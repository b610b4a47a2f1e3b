"""Runs a whole program under pdb, which reads its commands from descriptor 3."""

import marshal
import os
import pdb

# The bytes of a compiled file that come before its code.
HEADER = 16

with open(os.path.join(os.path.dirname(__file__), "ttt_program.pyc"), "rb") as file:
    code = marshal.loads(file.read()[HEADER:])
debugger = pdb.Pdb(stdin=open(3))
debugger.use_rawinput = False
debugger.run(code, {"__name__": "__main__"})
