"""Exits with 0 if stdin is a legal input of fit, and otherwise says why not. The last line break may be missing."""

from __future__ import annotations

import re
import sys

MAX_SIDE = 15


def main() -> None:
    lines = sys.stdin.buffer.read().split(b"\n")
    if not lines[-1]:
        lines.pop()
    board = read_grid(lines, 0, "board")
    piece = read_grid(lines, len(board) + 1, "piece")
    end = len(board) + len(piece) + 2
    if len(lines) > end:
        sys.exit(f"line {end + 1}: nothing may follow the piece\n"
                 f"linha {end + 1}: nada pode vir depois da peça")
    if len(piece) > len(board) or len(piece[0]) > len(board[0]):
        sys.exit("the piece is taller or wider than the board\n"
                 "a peça é mais alta ou mais larga que o tabuleiro")
    if not any(b"X" in row for row in piece):
        sys.exit("the piece has no filled cell\n"
                 "a peça não tem nenhum X")


def read_grid(lines: list[bytes], start: int, name: str) -> list[list[bytes]]:
    if start >= len(lines) or not re.fullmatch(rb"[1-9][0-9]?", lines[start]) or int(lines[start]) > MAX_SIDE:
        sys.exit(f"line {start + 1}: expected the height of the {name}, from 1 to {MAX_SIDE}\n"
                 f"linha {start + 1}: deveria ter a altura, de 1 a {MAX_SIDE}")
    grid = []
    for at in range(start + 1, start + 1 + int(lines[start])):
        if at >= len(lines) or not re.fullmatch(rb"[X.]( [X.])*", lines[at]):
            sys.exit(f"line {at + 1}: expected a row of the {name}: X and . with one space between them\n"
                     f"linha {at + 1}: deveria ter apenas X e ., separados por um espaço")
        grid.append(lines[at].split())
        if len(grid[-1]) != len(grid[0]):
            sys.exit(f"line {at + 1}: the rows of the {name} differ in width\n"
                     f"linha {at + 1}: a largura é diferente da das outras linhas")
    if len(grid[0]) > MAX_SIDE:
        sys.exit(f"the {name} is wider than {MAX_SIDE}\n"
                 f"a largura passa de {MAX_SIDE}")
    return grid


if __name__ == "__main__":
    main()
