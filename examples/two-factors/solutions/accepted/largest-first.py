number = int(input())
factor = next(each for each in range(2, number + 1) if number % each == 0)
print(number // factor, factor)
