print(sum(int(digit) for digit in input() if digit.isdigit()))
