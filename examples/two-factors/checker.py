"""Called as: checker.py INPUT OUTPUT ANSWER. Its exit status is the verdict, by testlib's convention."""
import sys
from pathlib import Path


def check(number: int, words: "list[bytes]") -> "tuple[int, str]":
    if len(words) != 2 or not all(word.isdigit() and len(word) < 20 for word in words):
        return 2, "wrong output format: two whole numbers were expected"
    first, second = (int(word) for word in words)
    if first * second != number:
        return 1, f"wrong answer: the product is {first * second}"
    return (7, "points 0.5 for a factor of 1") if 1 in (first, second) else (0, "ok")


if __name__ == "__main__":
    status, message = check(int(Path(sys.argv[1]).read_text()), Path(sys.argv[2]).read_bytes().split())
    print(message, file=sys.stderr)
    sys.exit(status)
