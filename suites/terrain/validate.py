"""Exits with 0 if stdin is a legal input of terrain, and otherwise says why not. The last line break may be missing."""

import re
import sys

SIDE = 200
MAX_OPERATIONS = 100_000
OPERATION = re.compile(rb"(0|[1-9][0-9]{0,2}) (0|[1-9][0-9]{0,2}) [+-]")


def main() -> None:
    lines = sys.stdin.buffer.read().split(b"\n")
    if not lines[-1]:
        lines.pop()
    if not lines or not re.fullmatch(rb"0|[1-9][0-9]{0,5}", lines[0]) or int(lines[0]) > MAX_OPERATIONS:
        sys.exit(f"line 1: expected the number of operations, from 0 to {MAX_OPERATIONS}\n"
                 f"linha 1: deveria ter o número de operações, de 0 a {MAX_OPERATIONS}")
    if len(lines) - 1 != int(lines[0]):
        sys.exit(f"line 1 announces {int(lines[0])} operations, but {len(lines) - 1} lines follow\n"
                 f"a linha 1 anuncia {int(lines[0])} operações, mas vêm {len(lines) - 1} linhas")
    for number, line in enumerate(lines[1:], start=2):
        match = OPERATION.fullmatch(line)
        if not match or max(int(match[1]), int(match[2])) >= SIDE:
            sys.exit(f"line {number}: expected a row and a column from 0 to {SIDE - 1}, then + or -, one space apart\n"
                     f"linha {number}: deveria ter linha e coluna, de 0 a {SIDE - 1}, e + ou -, separados por espaço")


if __name__ == "__main__":
    main()
