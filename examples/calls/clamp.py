from __future__ import annotations


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def clamp_all(values: list[int], low: int, high: int) -> None:
    values[:] = [clamp(value, low, high) for value in values]
