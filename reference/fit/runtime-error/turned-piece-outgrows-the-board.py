# Always tries the first position, and so reads outside the board when a turned piece is too big.

board = [input().split() for _ in range(int(input()))]
piece = [input().split() for _ in range(int(input()))]
counts = []
for turn in range(4):
    height, width = len(piece), len(piece[0])
    count = 0
    for top in range(max(len(board) - height, 0) + 1):
        for left in range(max(len(board[0]) - width, 0) + 1):
            fits = True
            for i in range(height):
                for j in range(width):
                    if board[top + i][left + j] == "X" and piece[i][j] == "X":
                        fits = False
            if fits:
                count += 1
    counts.append(str(count))
    piece = [[piece[height - 1 - i][j] for i in range(height)] for j in range(width)]
print(",".join(counts))
