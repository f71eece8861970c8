# Halving works only for even numbers.
print(2, int(input()) // 2)
