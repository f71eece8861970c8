t = int(input())
tab = [input().split() for i in range(t)]
p = int(input())
peca = [input().split() for i in range(p)]

res = [0, 0, 0, 0]
for r in range(4):
    for a in range(len(tab) - len(peca) + 1):
        for b in range(len(tab[0]) - len(peca[0]) + 1):
            hits = 0
            for i in range(len(peca)):
                for j in range(len(peca[0])):
                    if peca[i][j] == "X" and tab[a + i][b + j] == "X":
                        hits += 1
            if hits == 0:
                res[r] += 1
    # rotate 90 degrees
    peca = list(zip(*peca))[::-1]
print("%d,%d,%d,%d" % (res[0], res[1], res[2], res[3]))
