# Takes X for the column and Y for the row.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(y), int(x)
    step = 1 if sign == "+" else -1
    block = [(i, j) for i in (x - 1, x, x + 1) for j in (y - 1, y, y + 1) if 0 <= i < 200 and 0 <= j < 200]
    if all(mesh[i][j] == 0 for i, j in block):
        mesh[x][y] += step
    else:
        for i, j in block:
            mesh[i][j] += step
for row in mesh:
    print(" ".join(map(str, row)))
