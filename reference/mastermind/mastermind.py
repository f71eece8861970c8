"""Plays Mastermind by guessing, of the codes that still fit, the one that leaves the fewest on average."""

from __future__ import annotations

from collections import Counter
from itertools import product

OPENING = "1123"


def main() -> None:
    codes = ["".join(digits) for digits in product("123456", repeat=4)]
    guess = OPENING
    while True:
        print(guess, flush=True)
        reply = int(input())
        if reply == 40:
            print("ganhei")
            return
        codes = [code for code in codes if reply_to(guess, code) == reply]
        if not codes:
            print("erro")
            return
        guess = min(codes, key=lambda code: codes_left(code, codes))


def reply_to(guess: str, secret: str) -> int:
    """The reply as a number: good in the tens, regular in the units. No digit of the secret is used up."""
    reply = 0
    for guessed, actual in zip(guess, secret):
        if guessed == actual:
            reply += 10
        elif guessed in secret:
            reply += 1
    return reply


def codes_left(guess: str, codes: list[str]) -> int:
    """How many codes would still fit after this guess, summed over each code being the secret."""
    parts = Counter(reply_to(guess, secret) for secret in codes)
    return sum(size * size for size in parts.values())


if __name__ == "__main__":
    main()
