grid = [[0] * 200 for _ in range(200)]
n = int(input())
for step in range(n):
    x, y, s = input().split()
    x, y = int(x), int(y)
    d = 1 if s == "+" else -1
    # work on a copy so that the old heights are not lost
    new = [row[:] for row in grid]
    flat = True
    for i in range(x - 1, x + 2):
        for j in range(y - 1, y + 2):
            if 0 <= i < 200 and 0 <= j < 200:
                new[i][j] += d
                if grid[i][j] != 0:
                    flat = False
    if flat:
        grid[x][y] = d
    else:
        grid = new
for row in grid:
    print(" ".join(map(str, row)))
