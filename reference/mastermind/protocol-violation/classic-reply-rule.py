# Matches each digit of the secret only once, as the board game does, and so rules out the secret.

from itertools import product


def reply_to(guess, secret):
    good = sum(g == s for g, s in zip(guess, secret))
    present = sum(min(guess.count(d), secret.count(d)) for d in set(guess))
    return f"{good}{present - good}"


codes = ["".join(digits) for digits in product("123456", repeat=4)]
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
