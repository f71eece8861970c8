print(*sorted(int(word) for word in input().split()))
