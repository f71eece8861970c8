# Changes the cell before it tests for level ground, which is then level at the wrong times.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(x), int(y)
    step = 1 if sign == "+" else -1
    block = [(i, j) for i in (x - 1, x, x + 1) for j in (y - 1, y, y + 1) if 0 <= i < 200 and 0 <= j < 200]
    mesh[x][y] += step
    if any(mesh[i][j] != 0 for i, j in block):
        for i, j in block:
            if (i, j) != (x, y):
                mesh[i][j] += step
for row in mesh:
    print(" ".join(map(str, row)))
