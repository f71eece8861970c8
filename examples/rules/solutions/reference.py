def sort(numbers: list[int]) -> list[int]:
    if len(numbers) < 2:
        return numbers
    middle = len(numbers) // 2
    left, right = sort(numbers[:middle]), sort(numbers[middle:])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


input()
print(*sort([int(word) for word in input().split()]))
