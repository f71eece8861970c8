# Leaves out the diagonal neighbours.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(x), int(y)
    step = 1 if sign == "+" else -1
    cross = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    block = [(i, j) for i, j in cross if 0 <= i < 200 and 0 <= j < 200]
    if all(mesh[i][j] == 0 for i, j in block):
        mesh[x][y] += step
    else:
        for i, j in block:
            mesh[i][j] += step
for row in mesh:
    print(" ".join(map(str, row)))
