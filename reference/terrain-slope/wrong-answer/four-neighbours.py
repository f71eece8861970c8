# Leaves out the diagonal neighbours.

mesh = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    x, y = int(x), int(y)
    step = 1 if sign == "+" else -1
    mesh[x][y] += step
    moved = [(x, y)]
    while moved:
        x, y = moved.pop()
        for i, j in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if 0 <= i < 200 and 0 <= j < 200 and (mesh[x][y] - mesh[i][j]) * step > 1:
                mesh[i][j] += step
                moved.append((i, j))
for row in mesh:
    print(" ".join(map(str, row)))
