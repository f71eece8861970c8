def all_codes():
    d = "123456"
    return [a + b + c + e for a in d for b in d for c in d for e in d]


def answer(guess, secret):
    good = 0
    regular = 0
    for i in range(4):
        if guess[i] == secret[i]:
            good += 1
        elif guess[i] in secret:
            regular += 1
    return str(good) + str(regular)
