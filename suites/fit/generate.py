"""Prints one input of fit. Run as: generate.py SEED SIZE. No side of the board is longer than SIZE."""

from __future__ import annotations

import sys
from random import Random

MAX_SIDE = 15


def main() -> None:
    rng = Random(int(sys.argv[1]))
    size = min(max(int(sys.argv[2]), 1), MAX_SIDE)
    height, width = (between(rng, max(size // 2, 1), size) for _ in range(2))
    piece = draw_piece(rng, height, width)
    # The fuller the piece, the emptier the board: a good share of positions then fit, and the four counts differ.
    filled = sum(row.count("X") for row in piece)
    board = draw_grid(rng, height, width, (0.4 + rng.random()) / (filled + 1))
    for grid in (board, piece):
        print(len(grid))
        for row in grid:
            print(" ".join(row))


def draw_piece(rng: Random, board_height: int, board_width: int) -> list[list[str]]:
    height, width = (between(rng, max(side // 4, 1), min(side, 5)) for side in (board_height, board_width))
    # A piece that spans the longer side of the board outgrows it when turned.
    if rng.random() < 0.2:
        height, width = (board_height, width) if board_height > board_width else (height, board_width)
    piece = draw_grid(rng, height, width, 0.5)
    piece[between(rng, 0, height - 1)][between(rng, 0, width - 1)] = "X"
    return piece


def draw_grid(rng: Random, height: int, width: int, density: float) -> list[list[str]]:
    return [["X" if rng.random() < density else "." for _ in range(width)] for _ in range(height)]


def between(rng: Random, low: int, high: int) -> int:
    """Built on random() alone, the one method that gives the same numbers in every version of Python."""
    return low + int(rng.random() * (high - low + 1))


if __name__ == "__main__":
    main()
