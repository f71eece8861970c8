"""Raises and lowers a mesh by the slope reading: a cell drags along each neighbour that it leaves two units away."""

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
    """Neighbours were at most one unit apart, so no cell moves twice and the order does not matter."""
    mesh[row][column] += step
    moved = [(row, column)]
    while moved:
        row, column = moved.pop()
        height = mesh[row][column]
        columns = around(column)
        for r in around(row):
            for c in columns:
                if abs(mesh[r][c] - height) > 1:
                    mesh[r][c] += step
                    moved.append((r, c))


def around(index: int) -> range:
    """The index and those next to it, inside the mesh."""
    return range(max(index - 1, 0), min(index + 2, SIDE))


if __name__ == "__main__":
    main()
