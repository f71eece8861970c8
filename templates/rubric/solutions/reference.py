def mean(numbers: list[int]) -> float:
    return sum(numbers) / len(numbers)


def spread(numbers: list[int]) -> int:
    return max(numbers) - min(numbers)


values = [int(word) for word in input().split()]
print(f"{mean(values):.2f} {spread(values)}")
