def digit_sum(number: int) -> int:
    if number % 10 == 0:
        return 0
    return number % 10 + digit_sum(number // 10)


print(digit_sum(int(input())))
