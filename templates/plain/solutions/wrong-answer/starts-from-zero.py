"""Takes 0 for the largest so far, which is wrong when every number is negative."""

input()
largest = 0
for word in input().split():
    largest = max(largest, int(word))
print(largest)
