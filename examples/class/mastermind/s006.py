print("Welcome to Mastermind!")
for a in "123456":
    for b in "123456":
        for c in "123456":
            for d in "123456":
                print("My guess is", a + b + c + d, flush=True)
                if input() == "40":
                    print("ganhei")
                    exit()
