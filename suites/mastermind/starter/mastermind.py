"""Mastermind. See statement.md, or statement.pt-BR.md in Portuguese."""

guess = "1111"
print(guess, flush=True)
reply = input()
good, regular = int(reply[0]), int(reply[1])

# Go on guessing until the reply is 40, then print ganhei. If the replies fit no secret, print erro.
# Continue chutando até receber 40, e imprima ganhei. Se nenhuma senha combinar, imprima erro.
