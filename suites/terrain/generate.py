"""Prints one input of terrain, direct reading. Run as: generate.py SEED SIZE. SIZE is the number of operations.

Operations drawn evenly from 40,000 cells would hardly ever meet, so they crowd round a few sites, most on an edge.
"""

import sys
from math import isqrt
from random import Random

SIDE = 200
MAX_OPERATIONS = 100_000


def main() -> None:
    rng = Random(int(sys.argv[1]))
    count = min(max(int(sys.argv[2]), 0), MAX_OPERATIONS)
    sites = [
        (draw_index(rng), draw_index(rng), between(rng, 0, 2 + isqrt(count) // 10), rng.random())
        for _ in range(between(rng, 1, 1 + isqrt(count)))
    ]
    lines = [str(count)]
    for _ in range(count):
        row, column, reach, rise_chance = sites[between(rng, 0, len(sites) - 1)]
        sign = "+" if rng.random() < rise_chance else "-"
        lines.append(f"{near(rng, row, reach)} {near(rng, column, reach)} {sign}")
    print("\n".join(lines))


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
