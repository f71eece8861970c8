count = int(input())
numbers = [int(word) for word in input().split()]

# Print the largest of the numbers.
