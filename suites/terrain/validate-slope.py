"""Exits with 0 if stdin is a legal input of terrain's slope reading, and otherwise says why not.

The format is that of validate.py. The operations are also carried out, to count the cells that they change.
"""

from __future__ import annotations

import re
import sys

SIDE = 200
MAX_OPERATIONS = 100_000
MAX_CHANGES = 500_000
OPERATION = re.compile(rb"(0|[1-9][0-9]{0,2}) (0|[1-9][0-9]{0,2}) ([+-])")


def main() -> None:
    mesh = [[0] * SIDE for _ in range(SIDE)]
    changes = 0
    for number, (row, column, step) in enumerate(read_operations(), start=2):
        changes += operate(mesh, row, column, step)
        if changes > MAX_CHANGES:
            sys.exit(f"line {number}: the operations so far change cells more than {MAX_CHANGES} times\n"
                     f"linha {number}: as operações até aqui alteram células mais de {MAX_CHANGES} vezes")


def read_operations() -> list[tuple[int, int, int]]:
    lines = sys.stdin.buffer.read().split(b"\n")
    if not lines[-1]:
        lines.pop()
    if not lines or not re.fullmatch(rb"0|[1-9][0-9]{0,5}", lines[0]) or int(lines[0]) > MAX_OPERATIONS:
        sys.exit(f"line 1: expected the number of operations, from 0 to {MAX_OPERATIONS}\n"
                 f"linha 1: deveria ter o número de operações, de 0 a {MAX_OPERATIONS}")
    if len(lines) - 1 != int(lines[0]):
        sys.exit(f"line 1 announces {int(lines[0])} operations, but {len(lines) - 1} lines follow\n"
                 f"a linha 1 anuncia {int(lines[0])} operações, mas vêm {len(lines) - 1} linhas")
    operations = []
    for number, line in enumerate(lines[1:], start=2):
        match = OPERATION.fullmatch(line)
        if not match or max(int(match[1]), int(match[2])) >= SIDE:
            sys.exit(f"line {number}: expected a row and a column from 0 to {SIDE - 1}, then + or -, one space apart\n"
                     f"linha {number}: deveria ter linha e coluna, de 0 a {SIDE - 1}, e + ou -, separados por espaço")
        operations.append((int(match[1]), int(match[2]), 1 if match[3] == b"+" else -1))
    return operations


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


if __name__ == "__main__":
    main()
