mesh = []
for i in range(200):
    mesh.append([0] * 200)

n = int(input())
for k in range(n):
    x, y, s = input().split()
    x = int(x)
    y = int(y)
    d = 1
    if s == "-":
        d = -1
    cells = []
    flat = True
    for i in range(max(0, x - 1), min(200, x + 2)):
        for j in range(max(0, y - 1), min(200, y + 2)):
            cells.append((i, j))
            if mesh[i][j] != 0:
                flat = False
    if flat:
        cells = [(x, y)]
    for i, j in cells:
        mesh[i][j] += d

for line in mesh:
    print(*line)
