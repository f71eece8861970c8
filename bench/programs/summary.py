def summarise(numbers: "list[int]") -> str:
    return f"{min(numbers)} {max(numbers)} {sum(numbers)}"


input()
print(summarise([int(word) for word in input().split()]))
