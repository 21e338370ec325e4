"""Keeps a hook's Python from importing out of an untrusted project, as `python3 -c` and `-m` would.

PYTHONSAFEPATH needs Python 3.11, and also keeps a hook from importing the modules beside its script.
"""

import os
import sys
from importlib.machinery import FileFinder, PathFinder


def create_empty_finder(entry):
    if os.path.realpath(entry) != cwd:
        raise ImportError
    return FileFinder(os.devnull)


cwd = os.getcwd()
if (cwd + os.sep).startswith(os.environ["REINS_UNTRUSTED_DIRECTORY"] + os.sep):
    sys.path_hooks.insert(0, create_empty_finder)

# Python loads only the first module of this name, and some installations rely on their own.
system_spec = PathFinder.find_spec(__name__, [entry for entry in sys.path if entry != os.path.dirname(__file__)])
if system_spec:
    exec(system_spec.loader.get_code(__name__), {"__name__": __name__, "__file__": system_spec.origin})
