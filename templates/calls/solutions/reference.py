from __future__ import annotations


def median(numbers: list[float]) -> float:
    if not numbers:
        raise ValueError("the list is empty")
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else (ordered[middle - 1] + ordered[middle]) / 2
