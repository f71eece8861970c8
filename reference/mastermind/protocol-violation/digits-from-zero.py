# Uses the digits 0 to 5 instead of 1 to 6.

from itertools import product


def reply_to(guess, secret):
    good = sum(g == s for g, s in zip(guess, secret))
    present = sum(g in secret for g in guess)
    return f"{good}{present - good}"


codes = ["".join(map(str, digits)) for digits in product(range(6), repeat=4)]
guess = "1123"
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
