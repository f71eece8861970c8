# finds one position at a time, watching the number of good digits
def ask(digits):
    print("".join(digits), flush=True)
    good = int(input()[0])
    if good == 4:
        print("ganhei")
        exit()
    return good


guess = ["1", "1", "1", "1"]
best = ask(guess)
for position in range(4):
    for digit in "23456":
        guess[position] = digit
        good = ask(guess)
        if good < best:
            guess[position] = "1"
            break
        if good > best:
            best = good
            break
print("erro")
