from rules import all_codes, answer

options = all_codes()
while len(options) > 0:
    guess = options[len(options) // 2]
    print(guess, flush=True)
    reply = input()
    if reply == "40":
        print("ganhei")
        break
    options = [code for code in options if answer(guess, code) == reply]
else:
    print("erro")
