"""Prints the interpreter's real path, its version and its install folders, one on each line."""
import sys

if sys.version_info < (3, 6):
    sys.exit(1)
facts = [sys.executable, "Python " + sys.version.split()[0], sys.prefix, sys.base_prefix]
sys.stdout.buffer.write("\n".join(facts).encode("utf-8"))
