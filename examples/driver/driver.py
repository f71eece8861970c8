from divisors import gcd

a, b = (int(word) for word in input().split())
print(gcd(a, b))
