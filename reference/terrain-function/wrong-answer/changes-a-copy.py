# Changes a copy of the mesh, so the caller's mesh stays as it was.
def operate(mesh, x, y, sign):
    mesh = {r: mesh[r][:] for r in (x - 1, x, x + 1) if 0 <= r < 200}
    step = 1 if sign == "+" else -1
    block = [(r, c) for r in (x - 1, x, x + 1) for c in (y - 1, y, y + 1) if 0 <= r < 200 and 0 <= c < 200]
    for r, c in block if any(mesh[r][c] for r, c in block) else [(x, y)]:
        mesh[r][c] += step
