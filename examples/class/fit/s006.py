def fits(board, piece, x, y):
    for i in range(len(piece)):
        for j in range(len(piece[i])):
            if board[x + i][y + j] == "X" and piece[i][j] == "X":
                return 0
    return 1


def positions(board, piece):
    total = 0
    for x in range(abs(len(board) - len(piece)) + 1):
        for y in range(abs(len(board[0]) - len(piece[0])) + 1):
            total += fits(board, piece, x, y)
    return total


board = [input().split() for _ in range(int(input()))]
piece = [input().split() for _ in range(int(input()))]
totals = []
for _ in range(4):
    totals.append(positions(board, piece))
    piece = [[row[j] for row in piece[::-1]] for j in range(len(piece[0]))]
print(*totals, sep=",")
