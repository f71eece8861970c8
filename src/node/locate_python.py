"""Prints facts about the interpreter, one on each line.

They are its path, its version, its two install folders, the user's own site folder, and then each folder from which it
imports packages.
"""
import os
import site
import sys

if sys.version_info < (3, 6):
    sys.exit(1)
name = "Python" if sys.implementation.name == "cpython" else "Python (" + sys.implementation.name + ")"
standard = os.path.dirname(os.__file__)
folders = [path for path in sys.path if path != standard and os.path.basename(path) not in ("lib-dynload", "DLLs")]
facts = [sys.executable, name + " " + sys.version.split()[0], sys.prefix, sys.base_prefix, site.getusersitepackages()]
sys.stdout.buffer.write("\n".join(map(str, facts + folders)).encode("utf-8", "surrogateescape"))
