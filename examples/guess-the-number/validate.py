import sys

text = sys.stdin.read().strip()
if not (text.isdecimal() and 1 <= int(text) <= 1000):
    sys.exit("expected a number from 1 to 1000")
