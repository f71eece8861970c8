"""Raises and lowers a mesh by the direct reading: an operation moves its neighbours too, unless the ground is level."""

from __future__ import annotations

SIDE = 200


def main() -> None:
    mesh = [[0] * SIDE for _ in range(SIDE)]
    for _ in range(int(input())):
        row, column, sign = input().split()
        operate(mesh, int(row), int(column), 1 if sign == "+" else -1)
    for heights in mesh:
        print(" ".join(map(str, heights)))


def operate(mesh: list[list[int]], row: int, column: int, step: int) -> None:
    block = block_around(row, column)
    if all(mesh[r][c] == 0 for r, c in block):
        mesh[row][column] += step
    else:
        for r, c in block:
            mesh[r][c] += step


def block_around(row: int, column: int) -> list[tuple[int, int]]:
    """The cell and its neighbours."""
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        for c in (column - 1, column, column + 1)
        if 0 <= r < SIDE and 0 <= c < SIDE
    ]


if __name__ == "__main__":
    main()
