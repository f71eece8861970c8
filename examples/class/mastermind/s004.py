import itertools


def compare(a, b):
    black = sum(1 for i in range(4) if a[i] == b[i])
    common = sum(min(a.count(d), b.count(d)) for d in "123456")
    return str(black) + str(common - black)


possible = ["".join(p) for p in itertools.product("123456", repeat=4)]
guess = "1122"
while True:
    print(guess, flush=True)
    r = input()
    if r == "40":
        print("ganhei")
        break
    possible = [p for p in possible if compare(guess, p) == r]
    if possible == []:
        print("erro")
        break
    guess = possible[0]
