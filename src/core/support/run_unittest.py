"""Runs one case of a unittest file, or all of them."""
import importlib
import unittest
from typing import Any, Iterator, Optional

from unit_report import Report


class Recorder(unittest.TestResult):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.report.add(name_of(test), "passed")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addSuccess(test)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.add_error(name_of(test), err[1], True)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.report.add_error(name_of(test), err[1], False)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            label = subtest.id()[len(test.id()):].strip()
            self.report.add_error(name_of(test), err[1], isinstance(err[1], test.failureException), label)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        # The skip of a subtest belongs to its case.
        self.report.add(name_of(getattr(test, "test_case", test)), "skipped", str(reason))

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.report.add(name_of(test), "skipped", "expected failure")


def name_of(test: object) -> Optional[str]:
    """None for setUpClass and the like, which belong to no case."""
    return type(test).__name__ + "." + test._testMethodName if isinstance(test, unittest.TestCase) else None


def cases_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]


def main() -> None:
    report = Report()
    report.allow_own_imports()
    try:
        module = importlib.import_module(report.target[:-len(".py")])
        report.check_framework()
        cases = cases_in(unittest.TestLoader().loadTestsFromModule(module))
        unittest.TestSuite(case for case in cases if report.wanted in ("", name_of(case))).run(Recorder(report))
    except BaseException as error:
        report.add_error(None, error, False)
    report.finish()


if __name__ == "__main__":
    main()
