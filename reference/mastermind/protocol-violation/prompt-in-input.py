# Passes a prompt to input(), which prints it in front of the next guess.

from itertools import product


def reply_to(guess, secret):
    good = sum(g == s for g, s in zip(guess, secret))
    present = sum(g in secret for g in guess)
    return f"{good}{present - good}"


codes = ["".join(digits) for digits in product("123456", repeat=4)]
guess = "1123"
while True:
    print(guess, flush=True)
    reply = input("Reply: ")
    if reply == "40":
        print("ganhei")
        break
    codes = [code for code in codes if reply_to(guess, code) == reply]
    if not codes:
        print("erro")
        break
    guess = codes[0]
