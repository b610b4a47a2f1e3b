"""Tells a library that is not installed, which is nobody's fault, from a crash."""

from __future__ import annotations

import os
import sys

LIBRARY_MISSING = 252
# Standard modules that some version or system lacks. Python lists only its own, and only from 3.10.
STANDARD = """ConfigParser Queue StringIO Tkinter __builtin__ aifc annotationlib asynchat asyncore
    audioop cPickle cStringIO cgi cgitb chunk compression crypt curses distutils graphlib imghdr imp
    lib2to3 mailcap msilib msvcrt nis nntplib ossaudiodev pipes readline sets smtpd sndhdr spwd
    sqlite3 sunau telnetlib thread tkFont tkMessageBox tkinter tomllib turtle urllib2 uu winreg
    winsound xdrlib zoneinfo""".split()


def library(error: BaseException | None) -> str | None:
    """The module for want of which `error` was raised, if any.

    Python names the first part that it could not find. So a name with a dot is a mistake in the
    use of a package that is here.
    """
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    return name if name and "." not in name else None


def exit_if_missing(error: BaseException | None, complaints: int = 2) -> None:
    """If `error` is for want of a library, names that on the descriptor `complaints`, and exits."""
    if name := library(error):
        standard = [*STANDARD, *getattr(sys, "stdlib_module_names", ())]
        installer = "python" if name in standard or name.startswith("_") else "pip"
        os.write(complaints, f"\nttt-missing {installer} {name}\n".encode())
        os._exit(LIBRARY_MISSING)


def on_crash(_kind: object, error: BaseException, _traceback: object) -> None:
    """The `sys.excepthook` of a whole program."""
    exit_if_missing(error)
    sys.__excepthook__(type(error), error, error.__traceback__)
