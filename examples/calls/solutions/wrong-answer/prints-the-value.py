def clamp(value, low, high):
    print(max(low, min(value, high)))


def clamp_all(values, low, high):
    values[:] = [max(low, min(value, high)) for value in values]
