"""Tries 1, 2, 3 and so on, and runs out of guesses."""

for guess in range(1, 1001):
    print(guess, flush=True)
    if input() == "correct":
        break
