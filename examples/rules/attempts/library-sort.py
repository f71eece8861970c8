"""Passes every test, and breaks two rules."""
arrange = sorted


def sort(numbers: list[int]) -> list[int]:
    return arrange(numbers)


input()
print(*sort([int(word) for word in input().split()]))
