"""Makes one call to a student's Python code, and writes what came of it. Run as: call.py ENTRY ARGS...

The student's files are run one top-level statement at a time. A statement that reads input, exits or fails is skipped,
so that the functions after it are still defined. kinds/call/result.ts describes the result file.
"""

from __future__ import annotations

import __future__
import ast
import builtins
import io
import json
import os
import sys
import traceback
from collections import abc
from enum import Enum
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

CALL_FILE = ".aval/call.txt"
RESULT_FILE = os.path.abspath("aval-result.json")
FOLDER = os.getcwd() + os.sep
MARK = b"\x1eaval\x1e"
BAD_CALL_STATUS = 78
MAX_DEPTH = 200


class ReadsInput(BaseException):
    """Ends a top-level statement that reads input."""


class Input(io.RawIOBase):
    is_held_back = True

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if Input.is_held_back:
            raise ReadsInput("it reads input")
        data = os.read(0, len(buffer))
        buffer[:len(data)] = data
        return len(data)


class Loader(SourceFileLoader):
    skipped: list[dict[str, object]] = []

    def exec_module(self, module: ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        flags = compile(tree, self.path, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
        let_reads_escape(tree)
        names = vars(module)
        defined = {}
        for statement in tree.body:
            try:
                exec(compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True), names)
            except BaseException as error:
                said = "" if isinstance(error, ReadsInput) else f"{type(error).__name__}: {message_of(error)}"
                place = {"file": self.path, "line": str(statement.lineno)}
                self.skipped.append({**place, "error": said, "names": names_set_by(statement)})
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)) and statement.name in names:
                defined[statement.name] = names[statement.name]
        # A beginner may write `area = area(3, 4)` below the function.
        names.update({name: value for name, value in defined.items() if not callable(names.get(name))})


class OwnFinder(PathFinder):
    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        if spec and spec.origin and spec.origin.startswith(FOLDER) and spec.origin.endswith(".py"):
            spec.loader = Loader(fullname, spec.origin)
        return spec


class Names(dict):  # type: ignore[type-arg]
    """The names that a call can read. What the call assigns does not change the student's variables."""

    def __init__(self, module: ModuleType) -> None:
        super().__init__({name: value for name, value in vars(builtins).items() if name.startswith("__")})
        self.own = vars(module)

    def __missing__(self, name: str) -> Any:
        # A student's `sum = 0` must not hide the function `sum` from the call.
        if name in self.own and (callable(self.own[name]) or not hasattr(builtins, name)):
            return self.own[name]
        return vars(builtins)[name]


def main() -> None:
    del sys.argv[0]
    with open(CALL_FILE, encoding="utf-8") as file:
        text = file.read()
    try:
        tree = ast.parse(text, "<call>")
        last = tree.body[-1] if tree.body else None
        value = last.value if isinstance(last, ast.Expr) else ast.parse("None", mode="eval").body
        steps = compile(ast.Module(tree.body[:-1] if isinstance(last, ast.Expr) else tree.body, []), "<call>", "exec",
                        dont_inherit=True)
        expression = compile(ast.Expression(value), "<call>", "eval", dont_inherit=True)
    except SyntaxError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_CALL_STATUS)
    os.write(1, b"\n")
    names = {"__name__": "call", "__builtins__": Names(load(sys.argv[0]))}
    mark()
    try:
        exec(steps, names)
        returned = eval(expression, names)
        mark()
        getattr(sys, "set_int_max_str_digits", int)(0)
        result = '"returned":' + written(returned, [])
    except BaseException as error:
        mark()
        result = '"raised":' + json.dumps(described(error))
    with open(RESULT_FILE, "w", encoding="utf-8") as file:
        file.write('{%s,"skipped":%s}' % (result, json.dumps(Loader.skipped[:50])))
    flush()
    os._exit(0)


def load(entry: str) -> ModuleType:
    path = os.path.abspath(entry)
    name = os.path.splitext(os.path.basename(path))[0]
    sys.path[0] = os.path.dirname(path)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), OwnFinder)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Input()), encoding="utf-8")
    setattr(builtins, "__reads_input__", ReadsInput)
    loader = Loader("program" if name == "__main__" else name, path)
    module = module_from_spec(ModuleSpec(loader.name, loader, origin=path))
    module.__file__ = path
    sys.modules.setdefault(loader.name, module)
    # `open(0)` would read the input that is meant for the call, and then close it.
    real_input = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    loader.exec_module(module)
    os.dup2(real_input, 0)
    Input.is_held_back = False
    if sys.stdin.closed:
        sys.stdin = open(0, encoding="utf-8")
    return module


def names_set_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return [statement.name]
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def let_reads_escape(tree: ast.Module) -> None:
    """A loop that asks again after `except:` would never end. So each `try` first passes `ReadsInput` on."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name("__reads_input__", ast.Load()), None, [ast.Raise(None, None)])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node.handlers[0])))


def mark() -> None:
    flush()
    os.write(1, MARK)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", True):
            stream.flush()


def described(error: BaseException) -> dict[str, object]:
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(frames)]
    traceback.print_exception(type(error), error, frames)
    names = [each.__name__ for each in type(error).__mro__]
    return {"names": names, "message": message_of(error), "byCall": files[-1:] == ["<call>"]}


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:
        return ""


def written(value: Any, around: list[int]) -> str:
    """`around` has the ids of the values that contain this one."""
    if type(value) is int:
        return str(value)
    if isinstance(value, Enum):
        value = value.name
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (bool, float, str)):
        return json.dumps(value)
    if isinstance(value, int):
        return int.__repr__(value)
    name = type(value).__name__
    if type(value).__module__ in ("decimal", "fractions"):
        return written(int(value) if abs(value) < float("inf") and value == int(value) else float(value), around)
    if id(value) in around or len(around) > MAX_DEPTH:
        return json.dumps({"$other": "..."})
    inside = [*around, id(value)]
    if isinstance(value, abc.Mapping):
        return '{"$map":[%s]}' % ",".join(f"[{written(k, inside)},{written(v, inside)}]" for k, v in value.items())
    if isinstance(value, (abc.Sequence, abc.Set)):
        items = "[%s]" % ",".join(written(item, inside) for item in value)
        return '{"$set":%s}' % items if isinstance(value, abc.Set) else items
    slots = [slot for each in type(value).__mro__ for slot in vars(each).get("__slots__", ())]
    fields = {slot: getattr(value, slot) for slot in slots if hasattr(value, slot)}
    fields.update({"real": value.real, "imag": value.imag} if isinstance(value, complex) else {})
    fields.update(getattr(value, "__dict__", {}))
    if not fields or callable(value):
        return json.dumps({"$other": name})
    listed = ",".join(f"{json.dumps(str(key))}:{written(item, inside)}" for key, item in fields.items())
    return '{"$object":%s,"fields":{%s}}' % (json.dumps(name), listed)


if __name__ == "__main__":
    main()
