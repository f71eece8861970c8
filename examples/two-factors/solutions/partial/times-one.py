# Right, but worth only half.
print(1, input())
