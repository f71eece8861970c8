"""What the drivers for pytest and unittest share. core/kinds/unit/report.ts describes the request and the report."""
import json
import os
import sys
import traceback
import unittest.util
from typing import Dict, List, Optional, Tuple

FRAMEWORK_PACKAGES = ("unittest", "pytest", "_pytest")
MAX_EVENTS_OF_CASE = 20
MAX_MESSAGE = 20000


class Report:
    """Make it after the framework is imported, and before any of the student's code runs."""

    def __init__(self) -> None:
        self.folder = os.getcwd()
        request = os.path.join(self.folder, ".aval", "request")
        with open(request, encoding="utf-8", newline="") as file:
            self._token, self.target, self.wanted = file.read().split("\n", 2)
        os.remove(request)
        sys.argv = [self.target]
        # By default, unittest leaves out most of a long value.
        unittest.TestCase.maxDiff = None
        vars(unittest.util)["_MAX_LENGTH"] = MAX_MESSAGE // 10
        self._events: List[Dict[str, object]] = []
        self._functions = framework_functions()

    def allow_own_imports(self) -> None:
        """The student's own queue.py must be found, although the framework has imported the standard one."""
        sys.path.insert(0, self.folder)
        own = {name[:-3] for name in os.listdir(self.folder) if name.endswith(".py")} - {"conftest", "__main__"}
        for name in own.difference(sys.builtin_module_names):
            if not (getattr(sys.modules.get(name), "__file__", None) or "").startswith(self.folder + os.sep):
                sys.modules.pop(name, None)

    def add(self, case: Optional[str], status: str, message: str = "", **details: object) -> None:
        if not self.wanted or len(self._events) < MAX_EVENTS_OF_CASE:
            self._events.append(dict(details, case=case, status=status, message=message[:MAX_MESSAGE]))
        elif status != "passed" and self._events[-1]["status"] == "passed":
            self._events.pop()
            self.add(case, status, message, **details)

    def add_error(self, case: Optional[str], error: BaseException, is_assertion: bool, label: str = "") -> None:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append((error.filename, error.lineno))
        prefix = self.folder + os.sep
        frames = [{"file": path[len(prefix):], "line": line} for path, line in places[::-1] if path.startswith(prefix)]
        try:
            message = str(error).replace(prefix, "")
        except Exception:
            message = ""
        status = "failed" if is_assertion else "error"
        self.add(case, status, message, type=type(error).__name__, label=label, frames=frames[:50] + frames[50:][-50:])

    def check_framework(self) -> None:
        """Reports a function of the framework that was replaced, or that was added to TestCase."""
        now = framework_functions()
        changed = [name for name, known in self._functions.items() if not is_same(known, now.get(name))]
        changed += [name for name in now if name.startswith("unittest.TestCase.") and name not in self._functions]
        if changed:
            self.add(None, "tampered", min(changed, key=len))

    def finish(self) -> None:
        """Ends the process, so that neither a thread nor an exit handler of the student's runs after the report."""
        self.check_framework()
        passed = {event["status"] for event in self._events} == {"passed"}
        with open(os.path.join(self.folder, ".aval", "report"), "w", encoding="ascii") as file:
            json.dump({"token": self._token if passed else "", "events": self._events}, file)
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(0)


def framework_functions() -> Dict[str, Tuple[object, object]]:
    """The functions, classes and methods of the frameworks, by name, each with its code."""
    found: Dict[str, Tuple[object, object]] = {}
    owners: Dict[str, object] = {"unittest.TestCase": unittest.TestCase}
    for name, module in list(sys.modules.items()):
        # pytest itself replaces functions of its settings.
        if name.partition(".")[0] in FRAMEWORK_PACKAGES and name != "_pytest.config" and module is not None:
            owners[name] = module
            owners.update((name + "." + key, value) for key, value in vars(module).items()
                          if isinstance(value, type) and value.__module__ == name)
    for name, owner in owners.items():
        for key, value in list(vars(owner).items()):
            if callable(value):
                found[name + "." + key] = (value, value.__code__ if type(value) is type(is_same) else None)
    return found


def is_same(one: Tuple[object, object], other: Optional[Tuple[object, object]]) -> bool:
    return other is not None and one[0] is other[0] and one[1] is other[1]
