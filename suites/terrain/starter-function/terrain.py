"""Terrain. The statement says what an operation does."""

from __future__ import annotations


def operate(mesh: list[list[int]], x: int, y: int, sign: str) -> None:
    # Carry out the operation on the mesh.
    # Aplique a operação à malha.
    pass
