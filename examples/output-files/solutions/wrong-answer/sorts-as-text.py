numbers = sorted(input().split())
with open("sorted.txt", "w") as file:
    print(*numbers, sep="\n", file=file)
