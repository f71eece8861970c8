from __future__ import annotations


def median(numbers: list[float]) -> float:
    return 0
