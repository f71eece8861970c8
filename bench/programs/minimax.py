"""An ordinary minimax solver for Mastermind. It guesses the code whose worst reply leaves the fewest secrets."""
from __future__ import annotations

from collections import Counter
from itertools import product

CODES = [''.join(digits) for digits in product('123456', repeat=4)]


def reply_to(guess: str, secret: str) -> str:
    good = sum(a == b for a, b in zip(guess, secret))
    regular = sum(a != b and a in secret for a, b in zip(guess, secret))
    return f'{good}{regular}'


def best_guess(fitting: list[str]) -> str:
    def rank(guess: str) -> tuple[int, bool]:
        return max(Counter(reply_to(guess, secret) for secret in fitting).values()), guess not in fitting

    return min(CODES, key=rank)


def main() -> None:
    fitting, guess = CODES, '1123'
    while True:
        print(guess, flush=True)
        reply = input()
        if reply == '40':
            print('ganhei')
            return
        fitting = [code for code in fitting if reply_to(guess, code) == reply]
        guess = best_guess(fitting)


main()
