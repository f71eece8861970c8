"""Runs in Pyodide during the build. It writes the standard library for the self-check page, and its list of modules.

Pyodide ships only sources, and compiling `unittest` takes seconds in a browser. So the modules that programs often
import get their bytecode too. Bytecode for all modules would add 4 MB to each page.
"""
import importlib
import json
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source

COMMON_MODULES = """
    __future__ _colorize _pylong _strptime argparse ast bisect calendar collections copy csv dataclasses datetime
    decimal doctest encodings.ascii encodings.cp1252 encodings.latin_1 encodings.utf_8_sig enum fileinput fractions
    functools heapq importlib.util json operator pathlib pprint queue random re statistics string textwrap threading
    tokenize traceback typing unittest unittest.mock warnings
""".split()
START_UP = "sitecustomize.py"
# These need the bridge to JavaScript.
LEFT_OUT = ("pyodide", "_pyodide", "site-packages", "webbrowser.py", "antigravity.py")
# These flags tell Python not to compare the bytecode with its source. The hash of the source follows, and is not read.
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main() -> None:
    for name in COMMON_MODULES:
        importlib.import_module(name)
    major, minor = sys.version_info[:2]
    shipped = f"/lib/python{major}{minor}.zip"
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(shipped) as sources, zipfile.ZipFile("/library.zip", "w") as library:
        names = [name for name in sources.namelist() if not name.endswith("/") and name.split("/")[0] not in LEFT_OUT]
        with open(f"/{START_UP}", "rb") as start_up:
            files = {**{name: sources.read(name) for name in names}, START_UP: start_up.read()}
        for name, source in files.items():
            path = f"lib/python{major}.{minor}/{name}"
            library.writestr(zipfile.ZipInfo(path), source)
            if f"{shipped}/{name}" in used or name == START_UP:
                code = compile(source, f"/{path}", "exec", dont_inherit=True)
                cached = cache_from_source(f"/{path}").lstrip("/")
                library.writestr(zipfile.ZipInfo(cached), UNCHECKED_HEADER + marshal.dumps(code))
    modules = {*sys.builtin_module_names, *(name.split("/")[0].removesuffix(".py") for name in names)}
    with open("/python.json", "w") as file:
        json.dump({"version": [major, minor], "modules": sorted(modules)}, file)


if __name__ == "__main__":
    main()
