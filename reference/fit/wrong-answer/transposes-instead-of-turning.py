# Swaps rows and columns without reversing either, which mirrors the piece.

board = [input().split() for _ in range(int(input()))]
piece = [input().split() for _ in range(int(input()))]
counts = []
for turn in range(4):
    height, width = len(piece), len(piece[0])
    count = 0
    for top in range(len(board) - height + 1):
        for left in range(len(board[0]) - width + 1):
            fits = True
            for i in range(height):
                for j in range(width):
                    if piece[i][j] == "X" and board[top + i][left + j] == "X":
                        fits = False
            if fits:
                count += 1
    counts.append(str(count))
    piece = [[piece[i][j] for i in range(height)] for j in range(width)]
print(",".join(counts))
