"""Prints one input of terrain, slope reading. Run as: generate-slope.py SEED SIZE. It has up to SIZE operations.

The first operations pile up hills and dig valleys at a few sites, most on an edge. The rest fall anywhere, where they
move few cells. All are carried out as they are drawn, so that the input ends before it changes too many cells.
"""

from __future__ import annotations

import sys
from math import isqrt
from random import Random
from typing import Iterator

SIDE = 200
MAX_OPERATIONS = 100_000
MAX_CHANGES = 500_000
MAX_AT_SITES = 400


def main() -> None:
    rng = Random(int(sys.argv[1]))
    count = min(max(int(sys.argv[2]), 0), MAX_OPERATIONS)
    mesh = [[0] * SIDE for _ in range(SIDE)]
    changes = 0
    lines = []
    for row, column, step in draw_operations(rng, count):
        changes += operate(mesh, row, column, step)
        if changes > MAX_CHANGES:
            break
        lines.append(f"{row} {column} {'+' if step > 0 else '-'}")
    print("\n".join([str(len(lines)), *lines]))


def draw_operations(rng: Random, count: int) -> Iterator[tuple[int, int, int]]:
    at_sites = min(count, MAX_AT_SITES)
    sites = [
        (draw_index(rng), draw_index(rng), between(rng, 0, 2), 0.9 if rng.random() < 0.5 else 0.1)
        for _ in range(between(rng, 1 + isqrt(at_sites) // 3, 1 + isqrt(at_sites) // 2))
    ]
    for _ in range(at_sites):
        row, column, reach, rise_chance = sites[between(rng, 0, len(sites) - 1)]
        yield near(rng, row, reach), near(rng, column, reach), 1 if rng.random() < rise_chance else -1
    for _ in range(count - at_sites):
        yield between(rng, 0, SIDE - 1), between(rng, 0, SIDE - 1), 1 if rng.random() < 0.5 else -1


def operate(mesh: list[list[int]], row: int, column: int, step: int) -> int:
    """Carries out one operation, and tells how many cells it changed."""
    mesh[row][column] += step
    moved = [(row, column)]
    for row, column in moved:
        left_behind = mesh[row][column] - 2 * step
        columns = range(max(column - 1, 0), min(column + 2, SIDE))
        for r in range(max(row - 1, 0), min(row + 2, SIDE)):
            for c in columns:
                if mesh[r][c] == left_behind:
                    mesh[r][c] += step
                    moved.append((r, c))
    return len(moved)


def draw_index(rng: Random) -> int:
    """A row or a column: on an edge, next to one, or anywhere."""
    choices = (0, 0, 1, SIDE - 2, SIDE - 1, SIDE - 1, between(rng, 0, SIDE - 1), between(rng, 0, SIDE - 1))
    return choices[between(rng, 0, len(choices) - 1)]


def near(rng: Random, index: int, reach: int) -> int:
    return between(rng, max(index - reach, 0), min(index + reach, SIDE - 1))


def between(rng: Random, low: int, high: int) -> int:
    """Built on random() alone, the one method that gives the same numbers in every version of Python."""
    return low + int(rng.random() * (high - low + 1))


if __name__ == "__main__":
    main()
