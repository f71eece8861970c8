from matrix import filled, read_matrix, turn

board = read_matrix()
piece = read_matrix()
answer = []
for k in range(4):
    n = 0
    for top in range(len(board) - len(piece) + 1):
        for left in range(len(board[0]) - len(piece[0]) + 1):
            if all(board[top + i][left + j] == "." for i, j in filled(piece)):
                n += 1
    answer.append(str(n))
    piece = turn(piece)
print(",".join(answer))
