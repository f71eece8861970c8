def neighbours(x, y):
    result = []
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            try:
                terrain[x + dx][y + dy]
                result.append((x + dx, y + dy))
            except IndexError:
                pass  # outside the terrain
    return result


terrain = [[0] * 200 for _ in range(200)]
for _ in range(int(input())):
    x, y, sign = input().split()
    cells = neighbours(int(x), int(y))
    if [terrain[a][b] for a, b in cells].count(0) == len(cells):
        cells = [(int(x), int(y))]
    for a, b in cells:
        terrain[a][b] += 1 if sign == "+" else -1
for row in terrain:
    print(" ".join(map(str, row)))
