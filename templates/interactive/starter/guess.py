print(1, flush=True)
reply = input()

# Go on guessing until the reply is "correct".
