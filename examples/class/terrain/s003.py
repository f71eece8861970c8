m = [[0 for j in range(200)] for i in range(200)]
for k in range(int(input())):
    op = input().split()
    x, y = int(op[0]), int(op[1])
    d = int(op[2] + "1")
    near = []
    for i in [x - 1, x, x + 1]:
        for j in [y - 1, y, y + 1]:
            if i < 200 and j < 200:
                near.append([i, j])
    if any(m[i][j] for i, j in near):
        for i, j in near:
            m[i][j] += d
    else:
        m[x][y] += d
for i in range(200):
    print(" ".join(str(v) for v in m[i]))
