largest = 0
for word in input().split():
    largest = max(largest, int(word))
print(largest)
