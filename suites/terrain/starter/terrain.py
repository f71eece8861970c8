"""Terrain. The statement says what an operation does."""

SIDE = 200

mesh = [[0] * SIDE for _ in range(SIDE)]

for _ in range(int(input())):
    fields = input().split()
    row, column, sign = int(fields[0]), int(fields[1]), fields[2]
    # Carry out the operation on the mesh.
    # Aplique a operação à malha.

# Print the mesh.
# Imprima a malha.
