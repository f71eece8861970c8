land = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, s = input().split()
    x, y = int(x), int(y)
    value = {"+": 1, "-": -1}[s]
    square = [(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if x + a >= 0 and y + b >= 0]
    if all(land[i][j] == 0 for i, j in square):
        land[x][y] = value
    else:
        for i, j in square:
            land[i][j] += value
for row in land:
    print(" ".join(map(str, row)))
