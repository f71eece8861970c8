# Does not exclude the index -1, which in Python is the far side of the mesh.
def operate(mesh, x, y, sign):
    step = 1 if sign == "+" else -1
    block = [(r, c) for r in (x - 1, x, x + 1) for c in (y - 1, y, y + 1) if r < 200 and c < 200]
    for r, c in block if any(mesh[r][c] for r, c in block) else [(x, y)]:
        mesh[r][c] += step
