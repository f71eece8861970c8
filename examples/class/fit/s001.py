def read():
    n = int(input())
    m = []
    for i in range(n):
        m.append(input().split())
    return m


def rotate(p):
    new = []
    for j in range(len(p[0])):
        line = []
        for i in range(len(p) - 1, -1, -1):
            line.append(p[i][j])
        new.append(line)
    return new


def count(b, p):
    total = 0
    for x in range(len(b) - len(p) + 1):
        for y in range(len(b[0]) - len(p[0]) + 1):
            ok = True
            for i in range(len(p)):
                for j in range(len(p[0])):
                    if p[i][j] == "X" and b[x + i][y + j] == "X":
                        ok = False
            if ok:
                total = total + 1
    return total


board = read()
p0 = read()
p90 = rotate(p0)
p180 = rotate(p90)
p270 = rotate(p180)
print(count(board, p0), count(board, p90), count(board, p180), count(board, p270), sep=",")
