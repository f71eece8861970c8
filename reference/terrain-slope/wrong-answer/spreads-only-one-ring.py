# Moves the neighbours of the cell, but never their neighbours.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(x), int(y)
    step = 1 if sign == "+" else -1
    mesh[x][y] += step
    for i in (x - 1, x, x + 1):
        for j in (y - 1, y, y + 1):
            if 0 <= i < 200 and 0 <= j < 200 and (mesh[x][y] - mesh[i][j]) * step > 1:
                mesh[i][j] += step
for row in mesh:
    print(" ".join(map(str, row)))
