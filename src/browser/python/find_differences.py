"""Finds the lines of a program that may behave differently in the browser's Python and in the course's.

It reads {"paths", "course"} as JSON, where "course" comes from describe_python.py. check/differences.ts describes the
result. It only reads the source, and it prefers a false alarm to a miss.
"""
from __future__ import annotations

import ast
import builtins
import importlib
import io
import json
import sys
import tokenize
import warnings
from collections.abc import Iterator
from importlib.util import decode_source, find_spec
from typing import Any

# Each is a kind, a line and a name.
Found = Iterator[tuple[str, int, str]]

SYSTEM = """
    _thread asyncio concurrent ctypes fcntl getpass mmap multiprocessing platform pty resource select selectors signal
    socket subprocess termios threading tracemalloc tty urllib.request webbrowser os.execv os.fork os.get_terminal_size
    os.getpid os.kill os.popen os.system sys.executable sys.platform sys.version sys.version_info time.process_time
""".split()
WORD_SIZE = "array struct builtins.hash sys.getsizeof sys.hash_info sys.maxsize".split()
FLOAT_LIBRARY = {"cmath", "complex", "math", "pow", "random", "statistics"}
WINDOWS_MODULES = ("msvcrt", "winreg", "winsound")
# These words in `os.system` only clear or pause a terminal, which adds nothing to the output of a test.
SCREEN_WORDS = ("cls", "clear", "pause", "nt", "posix")
SET_METHODS = ("union", "intersection", "difference", "symmetric_difference")
ORDERED_USES = ("list", "tuple", "print", "str", "repr", "enumerate", "zip", "iter", "map", "filter", "join", "extend")
UNORDERED_USES = ("sorted", "set", "frozenset", "sum", "len", "any", "all", "min", "max")


def main() -> None:
    request = json.load(sys.stdin)
    own = {part.removesuffix(".py") for path in request["paths"] for part in path.split("/")}
    warnings.simplefilter("ignore")
    found = [
        {"kind": kind, "file": path, "line": line, "name": name}
        for path in request["paths"]
        for kind, line, name in sorted(set(differences_in(path, own, request.get("course"))), key=line_first)[:50]
    ]
    json.dump(found, sys.stdout)


def line_first(found: tuple[str, int, str]) -> tuple[int, str, str]:
    return found[1], found[0], found[2]


def differences_in(path: str, own: set[str], course: Any) -> Found:
    with open(path, "rb") as file:
        source = file.read()
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return
    yield from set_orders(tree)
    yield from ((feature, 0, "") for node in ast.walk(tree) for feature in features_of(node))
    for line, name in library_names(tree, own):
        kind = kind_of_name(name, course)
        if kind:
            yield kind, line, name.removeprefix("builtins.")
    if course:
        version = (course["version"][0], course["version"][1])
        yield from newer_syntax(decode_source(source), version)
        yield from newer_methods(tree, course)
        yield from early_annotations(tree, version)


def features_of(node: ast.AST) -> Iterator[str]:
    """These are too common to be shown. Each only makes one kind of wrong output uncertain."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        names = [getattr(node, "module", ""), *(alias.name for alias in node.names)]
    else:
        names = [getattr(node, "id", ""), getattr(node, "attr", "")]
    combines_views = isinstance(node, ast.BinOp) and any(
        isinstance(side, ast.Call) and called_name(side) in ("keys", "items") for side in (node.left, node.right))
    if isinstance(node, (ast.Set, ast.SetComp)) or combines_views or {"set", "frozenset"}.intersection(names):
        yield "sets"
    if isinstance(node, ast.Pow) or FLOAT_LIBRARY.intersection(names):
        yield "float-library"
    if isinstance(node, ast.ExceptHandler) and node.name or {"traceback", "exc_info"}.intersection(names):
        yield "error-texts"
    if "__doc__" in names:
        yield "docstrings"


def library_names(tree: ast.Module, own: set[str]) -> Iterator[tuple[int, str]]:
    """The modules that are imported, and the names that are used from them, such as `math.sqrt`."""
    modules = {}
    starred = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.split(".")[0]
                if top not in own:
                    modules[alias.asname or top] = alias.name if alias.asname else top
                    yield node.lineno, alias.name
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            if node.module.split(".")[0] not in own:
                starred += [node.module for alias in node.names if alias.name == "*"]
                yield from ((node.lineno, f"{node.module}.{alias.name}".removesuffix(".*")) for alias in node.names)
    bound = first_bindings(tree)
    harmless = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call) and only_clears_screen(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node not in harmless:
            first, _, rest = dotted_name(node).partition(".")
            if first in modules:
                yield node.lineno, f"{modules[first]}.{rest}"
        elif isinstance(node, ast.Name) and node.id not in bound:
            yield from ((node.lineno, f"{module}.{node.id}") for module in ["builtins", *starred])


def dotted_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{dotted_name(node.value)}.{node.attr}"
    if isinstance(node, ast.Subscript):
        return f"{dotted_name(node.value)}[]"
    return node.id if isinstance(node, ast.Name) else ""


def only_clears_screen(call: ast.Call) -> bool:
    words = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
    return dotted_name(call.func) == "os.system" and bool(words) and all(word in SCREEN_WORDS for word in words)


def kind_of_name(name: str, course: Any) -> str | None:
    top = name.split(".")[0]
    module, _, member = name.rpartition(".")
    if top in WINDOWS_MODULES:
        return None
    if top not in sys.modules and not find_spec(top):
        return "absent"
    if course and not top.startswith("_") and top not in course["modules"]:
        return "newer-name"
    if name in SYSTEM or top in SYSTEM or module in SYSTEM:
        return "system"
    if name in WORD_SIZE or top in WORD_SIZE:
        return "word-size"
    if course and module in course["names"] and member.isidentifier() and not member.startswith("_"):
        is_here, is_there = hasattr(importlib.import_module(module), member), member in course["names"][module]
        # A package lists a submodule only after that was imported.
        if is_here != is_there and name != "collections.abc":
            return "newer-name" if is_here else "absent"
    return None


def newer_syntax(source: str, version: tuple[int, int]) -> Found:
    try:
        ast.parse(source, feature_version=min(version, sys.version_info[:2]))
    except SyntaxError as error:
        # For a statement with a block, this is the last line of the block.
        yield "newer-syntax", error.lineno or 1, error.msg
    if version >= (3, 12):
        return
    # Before 3.12, an f-string ended at its first closing quote, and its braces could hold no backslash or comment.
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind, text = tokenize.tok_name[token.type], token.string
        around = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        if any(quote in text or "\\" in text or kind == "COMMENT" or "\n" in text and len(quote) == 1
               for quote in around):
            yield "newer-f-string", token.start[0], ""
        if kind == "FSTRING_START":
            quotes.append(text.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def newer_methods(tree: ast.Module, course: Any) -> Found:
    here = {name for each in (bytes, dict, float, int, list, set, str) for name in dir(each) if name[0] != "_"}
    newer = here.difference(course["methods"], first_bindings(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr in newer:
            yield "newer-name", node.lineno, node.attr


def early_annotations(tree: ast.Module, version: tuple[int, int]) -> Found:
    """Before 3.14, Python evaluates an annotation at once, so each name in it must already be defined."""
    imported = {alias.name for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names}
    if version >= (3, 14) or "annotations" in imported:
        return
    bound = first_bindings(tree)
    while_loading = set(evaluated_annotations(tree))
    functions = [node for node in ast.walk(tree) if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    for annotation in while_loading.union(*map(annotations_of, functions)):
        for node in ast.walk(annotation):
            if isinstance(node, ast.Name):
                may_be_elsewhere = hasattr(builtins, node.id) or "*" in imported and node.id not in bound
                # An inner function is defined later, when the whole file has been loaded.
                is_late = annotation in while_loading and bound.get(node.id, 0) > node.lineno
                if not may_be_elsewhere and (is_late or node.id not in bound):
                    yield "annotation", node.lineno, node.id
            elif isinstance(node, ast.BinOp):
                has_text = any(isinstance(side, ast.Constant) and side.value for side in (node.left, node.right))
                if version < (3, 10) or has_text:
                    yield "newer-syntax", node.lineno, ""
            elif isinstance(node, ast.Subscript) and version < (3, 9) and hasattr(builtins, dotted_name(node.value)):
                yield "newer-syntax", node.lineno, ""


def evaluated_annotations(node: ast.AST) -> Iterator[ast.expr]:
    """Those that are evaluated while the file loads."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield from annotations_of(child)
        elif isinstance(child, ast.AnnAssign):
            yield child.annotation
        else:
            yield from evaluated_annotations(child)


def annotations_of(function: ast.FunctionDef | ast.AsyncFunctionDef) -> Iterator[ast.expr]:
    parameters = [each.annotation for each in ast.walk(function.args) if isinstance(each, ast.arg)]
    return filter(None, [*parameters, function.returns])


def first_bindings(tree: ast.Module) -> dict[str, int]:
    """For each name that the file defines, the first line at which it has a value."""
    lines: dict[str, int] = {}
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            name, line = node.name, (node.end_lineno or node.lineno) + 1
        elif isinstance(node, ast.alias):
            name, line = node.asname or node.name.split(".")[0], node.lineno
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            name, line = node.id, node.lineno
        elif isinstance(node, ast.arg):
            name, line = node.arg, sys.maxsize
        elif type(node).__name__ == "TypeVar":
            name, line = getattr(node, "name"), 0
        else:
            continue
        lines[name] = min(line, lines.get(name, line))
    return lines


def set_orders(tree: ast.Module) -> Found:
    """The lines that take the items of a set in its own order. That comes from hashes, which have 32 bits here."""
    # Besides the names of sets, this has "f()" for a function that returns one, and "v[]" for a collection of them.
    sets: set[str] = set()
    functions = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}

    def is_set(node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            name = called_name(node)
            return name in ("set", "frozenset", *SET_METHODS) or f"{name}()" in sets
        if isinstance(node, ast.BinOp):
            return is_set(node.left) or is_set(node.right)
        return isinstance(node, (ast.Set, ast.SetComp)) or dotted_name(node) in sets

    def holds_sets(node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            return called_name(node) == "defaultdict" and [*map(dotted_name, node.args)] == ["set"]
        is_collection = isinstance(node, (ast.List, ast.ListComp, ast.Dict, ast.DictComp))
        return is_collection and any(is_set(each) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))

    # The second round finds the names that get a set from a name further down.
    for node in 2 * list(ast.walk(tree)):
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and is_set(node.value):
            sets.update(filter(None, map(dotted_name, targets_of(node))))
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and holds_sets(node.value):
            sets.update(f"{dotted_name(target)}[]" for target in targets_of(node))
        elif isinstance(node, ast.Call) and called_name(node) in functions:
            parameters = [each.arg for each in functions[called_name(node)].args.args if each.arg != "self"]
            sets.update(name for name, argument in zip(parameters, node.args) if is_set(argument))
        elif isinstance(node, ast.FunctionDef):
            if any(isinstance(each, ast.Return) and each.value and is_set(each.value) for each in ast.walk(node)):
                sets.add(f"{node.name}()")
    unordered = {
        argument for node in ast.walk(tree) if isinstance(node, ast.Call) and called_name(node) in UNORDERED_USES
        for argument in node.args if not has_key(node)
    }
    for node in ast.walk(tree):
        if node not in unordered:
            yield from (("set-order", each.lineno, "") for each in taken_in_order(node) if is_set(each))


def targets_of(node: ast.Assign | ast.AnnAssign) -> list[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def taken_in_order(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.For):
        return [node.iter]
    if isinstance(node, (ast.ListComp, ast.GeneratorExp, ast.DictComp)):
        return [each.iter for each in node.generators]
    if isinstance(node, (ast.Starred, ast.FormattedValue)):
        return [node.value]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "pop":
        return [node.func.value]
    # With a key, the order decides between items that tie.
    if isinstance(node, ast.Call) and (called_name(node) in ORDERED_USES or has_key(node)):
        return node.args
    return []


def called_name(call: ast.Call) -> str:
    return dotted_name(call.func).rpartition(".")[2]


def has_key(call: ast.Call) -> bool:
    return any(keyword.arg == "key" for keyword in call.keywords)


if __name__ == "__main__":
    main()
