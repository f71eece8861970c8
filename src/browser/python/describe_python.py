"""Prints, as JSON, the version of this Python and the names that it has. `aval pack` runs it in the course's Python."""
import importlib
import json
import os
import pkgutil
import sys
import sysconfig

MODULES = """
    bisect builtins calendar cmath collections copy csv dataclasses datetime decimal enum fractions functools heapq io
    itertools json math operator os os.path pathlib random re statistics string sys textwrap time typing
""".split()
TYPES = (bytes, dict, float, int, list, set, str)


def main() -> None:
    # Installed packages are left out. A page is public, and they say much about the instructor's machine.
    folder = os.path.dirname(os.__file__)
    folders = [folder, os.path.join(folder, "lib-dynload"), os.path.join(sysconfig.get_path("data"), "DLLs")]
    modules = {*sys.builtin_module_names, *(module.name for module in pkgutil.iter_modules(folders))}
    known = [name for name in MODULES if name.split(".")[0] in modules]
    json.dump({
        "version": sys.version_info[:2],
        "modules": sorted(name for name in modules if not name.startswith("_")),
        "names": {name: dir(importlib.import_module(name)) for name in known},
        "methods": sorted({name for each in TYPES for name in dir(each)}),
    }, sys.stdout)


if __name__ == "__main__":
    main()
