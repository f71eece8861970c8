def score(guess, secret):
    good = 0
    rest_guess = []
    rest_secret = []
    for g, s in zip(guess, secret):
        if g == s:
            good += 1
        else:
            rest_guess.append(g)
            rest_secret.append(s)
    regular = 0
    for g in rest_guess:
        if g in rest_secret:
            rest_secret.remove(g)
            regular += 1
    return good * 10 + regular


left = [str(n) for n in range(1111, 6667) if set(str(n)) <= set("123456")]
guess = "1122"
while left:
    print(guess, flush=True)
    reply = int(input())
    if reply == 40:
        print("ganhei")
        exit()
    left = [code for code in left if score(guess, code) == reply]
    if left:
        guess = left[0]
print("erro")
