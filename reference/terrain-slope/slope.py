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
        for r, c in block_around(row, column):
            if abs(mesh[r][c] - height) > 1:
                mesh[r][c] += step
                moved.append((r, c))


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
