def digit_sum(number: int) -> int:
    # Write your code here.
    return -1


print(digit_sum(int(input())))
