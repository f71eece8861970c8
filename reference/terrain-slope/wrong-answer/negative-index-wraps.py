# Checks only the upper bounds, so index -1 reaches the far side of the mesh.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(x), int(y)
    step = 1 if sign == "+" else -1
    mesh[x][y] += step
    moved = [(x, y)]
    while moved:
        x, y = moved.pop()
        for i in (x - 1, x, x + 1):
            for j in (y - 1, y, y + 1):
                if i < 200 and j < 200 and (mesh[x][y] - mesh[i][j]) * step > 1:
                    mesh[i][j] += step
                    moved.append((i, j))
for row in mesh:
    print(" ".join(map(str, row)))
