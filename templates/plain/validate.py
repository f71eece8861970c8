"""Exits with 0 if stdin is a legal input, and otherwise says why not."""

import re
import sys

NUMBER = r"(?:0|-?[1-9][0-9]*)"

match = re.fullmatch(rf"({NUMBER})\n({NUMBER}(?: {NUMBER})*)\n", sys.stdin.read())
if not match:
    sys.exit("expected a line with N, and a line of numbers one space apart")
numbers = [int(word) for word in match[2].split()]
if len(numbers) != int(match[1]) or len(numbers) > 1000:
    sys.exit("expected N numbers, and at most 1000")
if any(abs(number) > 1000 for number in numbers):
    sys.exit("expected numbers from -1000 to 1000")
