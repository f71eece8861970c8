"""Guesses the first code that still fits. The benchmark gives each student other values for the two constants."""

from itertools import product

FIRST = 0
MAX_TURNS = 30


def reply_to(guess: str, secret: str) -> int:
    return sum(10 if guessed == actual else guessed in secret for guessed, actual in zip(guess, secret))


codes = ["".join(digits) for digits in product("123456", repeat=4)]
turns: "list[tuple[str, int]]" = []
for code in codes[FIRST:] + codes[:FIRST]:
    for earlier, reply in turns:
        if reply_to(earlier, code) != reply:
            break
    else:
        if len(turns) == MAX_TURNS:
            break
        print(code, flush=True)
        turns.append((code, int(input())))
        if turns[-1][1] == 40:
            print("ganhei")
            break
