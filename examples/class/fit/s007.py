n = int(input())
board = []
for i in range(n)
    board.append(input().split())

# still have to do the piece
print("0,0,0,0")
