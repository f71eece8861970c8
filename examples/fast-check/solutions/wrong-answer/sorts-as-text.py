"""Sorts the words as text, so that 10 comes before 9."""

print(*sorted(input().split()))
