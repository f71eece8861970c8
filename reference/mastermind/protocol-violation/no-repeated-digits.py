# Assumes that the digits of the secret all differ, and gives up when they do not.

from itertools import permutations


def reply_to(guess, secret):
    good = sum(g == s for g, s in zip(guess, secret))
    present = sum(g in secret for g in guess)
    return f"{good}{present - good}"


codes = ["".join(digits) for digits in permutations("123456", 4)]
guess = "1234"
while True:
    print(guess, flush=True)
    reply = input()
    if reply == "40":
        print("ganhei")
        break
    codes = [code for code in codes if reply_to(guess, code) == reply]
    if not codes:
        print("erro")
        break
    guess = codes[0]
