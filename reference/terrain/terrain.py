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
    block = [(r, c) for r in around(row) for c in around(column)]
    if all(mesh[r][c] == 0 for r, c in block):
        mesh[row][column] += step
    else:
        for r, c in block:
            mesh[r][c] += step


def around(index: int) -> range:
    """The index and those next to it, inside the mesh."""
    return range(max(index - 1, 0), min(index + 2, SIDE))


if __name__ == "__main__":
    main()
