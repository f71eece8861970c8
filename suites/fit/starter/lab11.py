"""Encaixe 2D. See statement.md, or statement.pt-BR.md in Portuguese."""

from __future__ import annotations


def read_grid() -> list[list[str]]:
    height = int(input())
    return [input().split() for _ in range(height)]


board = read_grid()
piece = read_grid()

# Count where the piece fits when turned by 0, 90, 180 and 270 degrees, and print the four counts.
# Conte onde a peça cabe, girada de 0, 90, 180 e 270 graus, e imprima as quatro contagens.
