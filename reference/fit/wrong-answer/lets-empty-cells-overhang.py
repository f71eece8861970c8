# Checks the bounds for filled cells only, so an empty edge of the piece may hang off the board.

board = [input().split() for _ in range(int(input()))]
piece = [input().split() for _ in range(int(input()))]
counts = []
for turn in range(4):
    height, width = len(piece), len(piece[0])
    count = 0
    for top in range(len(board)):
        for left in range(len(board[0])):
            fits = True
            for i in range(height):
                for j in range(width):
                    outside = top + i >= len(board) or left + j >= len(board[0])
                    if piece[i][j] == "X" and (outside or board[top + i][left + j] == "X"):
                        fits = False
            if fits:
                count += 1
    counts.append(str(count))
    piece = [[piece[height - 1 - i][j] for i in range(height)] for j in range(width)]
print(",".join(counts))
