"""Runs one case of a pytest file, or all of them."""
import io
import os
import sys
from typing import Any, Generator, List

import pytest
from unit_report import Report


class Recorder:
    """A pytest plugin."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.stdout = sys.stdout

    def pytest_sessionstart(self) -> None:
        sys.stdout = self.stdout
        self.report.allow_own_imports()

    def pytest_collection_modifyitems(self, items: List[Any]) -> None:
        self.report.check_framework()
        items[:] = [item for item in items if self.report.wanted in ("", name_of(item))]

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.report.add(None, "skipped", reason_of(report))

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError) and error.__context__
            self.report.add_error(None, error.__context__ if is_wrapped else error, False)

    def pytest_internalerror(self, excinfo: Any) -> None:
        self.report.add_error(None, excinfo.value, False)

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        if not isinstance(excinfo.value, pytest.Session.Interrupted):
            self.report.add_error(None, excinfo.value, False)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, None]:
        outcome = (yield).get_result()
        name = name_of(item)
        if outcome.skipped:
            self.report.add(name, "skipped", "expected failure" if hasattr(outcome, "wasxfail") else reason_of(outcome))
        elif outcome.failed and call.excinfo:
            error = call.excinfo.value
            self.report.add_error(name, error, isinstance(error, (AssertionError, pytest.fail.Exception)))
        elif outcome.failed:
            self.report.add(name, "failed", str(outcome.longrepr))
        elif call.when == "teardown":
            # Only now is it certain that the case ran to its end.
            self.report.add(name, "passed")


# Debian's pytest has no types for this decorator.
pytest.hookimpl(hookwrapper=True, tryfirst=True)(Recorder.pytest_runtest_makereport)


def name_of(item: Any) -> str:
    path, bracket, parameters = str(item.nodeid).partition("::")[2].partition("[")
    return path.replace("::", ".") + bracket + parameters


def reason_of(report: Any) -> str:
    return str(report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr)


def main() -> None:
    report = Report()
    recorder = Recorder(report)
    # The plugins that happen to be installed must not change a grade.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    settings = "pytest.ini" if os.path.exists("pytest.ini") else os.devnull
    options = ["-c", settings, "--rootdir=.", "--confcutdir=.", "-p", "no:cacheprovider", "-s", "-vv", "--tb=no"]
    # pytest keeps the stream that it finds at its start, and writes its own text there.
    sys.stdout = io.StringIO()
    try:
        pytest.main(options + [os.path.join(report.folder, report.target)], [recorder])
    except BaseException as error:
        report.add_error(None, error, False)
    report.finish()


if __name__ == "__main__":
    main()
