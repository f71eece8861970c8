numbers = sorted(int(word) for word in input().split())
with open("sorted.txt", "w") as file:
    print(*numbers, sep="\n", file=file)
