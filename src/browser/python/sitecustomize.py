"""Python imports this module as it starts. It makes `sum` add floats as the course's Python does.

From Python 3.12, `sum` corrects its rounding errors. That changes about one in ten averages of grades, when they are
printed with two decimals.
"""
import builtins
import posix
from _functools import reduce  # type: ignore[import]
from _operator import add

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

corrected_sum = builtins.sum


def sum(iterable: "Any", /, start: "Any" = 0) -> "Any":
    # The built-in function is faster, and has the right error for a text.
    if type(iterable) in (list, tuple, range) or isinstance(start, (str, bytes, bytearray)):
        total = corrected_sum(iterable, start)
        if type(total) not in (float, complex):
            return total
    return reduce(add, iterable, start)


if b"AVAL_PLAIN_SUM" in posix.environ:
    builtins.sum = sum
