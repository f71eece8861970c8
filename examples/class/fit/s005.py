board = []
for i in range(int(input())):
    board.append(input().split())
piece = []
for i in range(int(input())):
    piece.append(input().split())

out = []
while len(out) < 4:
    c = 0
    for i in range(len(board) - len(piece) + 1):
        for j in range(len(board[0]) - len(piece[0]) + 1):
            under = [board[i + a][j + b] for a in range(len(piece)) for b in range(len(piece[0])) if piece[a][b] == "X"]
            if "X" not in under:
                c += 1
    out.append(str(c))
    piece = list(zip(*reversed(piece)))
print(", ".join(out))
