"""One operation of the direct reading: it moves the cell's neighbours too, unless the ground is level."""

from __future__ import annotations

SIDE = 200


def operate(mesh: list[list[int]], x: int, y: int, sign: str) -> None:
    step = 1 if sign == "+" else -1
    block = [(r, c) for r in (x - 1, x, x + 1) for c in (y - 1, y, y + 1) if 0 <= r < SIDE and 0 <= c < SIDE]
    if all(mesh[r][c] == 0 for r, c in block):
        mesh[x][y] += step
    else:
        for r, c in block:
            mesh[r][c] += step
