def median(numbers):
    if not numbers:
        raise ValueError("the list is empty")
    numbers.sort()
    middle = len(numbers) // 2
    return numbers[middle] if len(numbers) % 2 else (numbers[middle - 1] + numbers[middle]) / 2
