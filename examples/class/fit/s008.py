b = [input().split() for _ in range(int(input()))]
p = [input().split() for _ in range(int(input()))]
text = ""
for angle in [0, 90, 180, 270]:
    h = len(p)
    w = len(p[0])
    found = 0
    for row in range(len(b) - h + 1):
        for col in range(len(b[0]) - w + 1):
            if not any(p[i][j] + b[row + i][col + j] == "XX" for i in range(h) for j in range(w)):
                found += 1
    text += str(found) + ","
    p = [[p[i][w - 1 - j] for i in range(h)] for j in range(w)]
print(text[:-1])
