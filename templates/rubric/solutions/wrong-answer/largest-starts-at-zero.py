values = [int(word) for word in input().split()]
print(f"{sum(values) / len(values):.2f} {max(0, *values) - min(values)}")
