def gcd(a: int, b: int) -> int:
    raise NotImplementedError
