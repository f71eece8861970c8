title: Guess the number
statement: statement.md
entry: guess.py
starter: [starter/guess.py]
reference: solutions/reference.py
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
interactor: { program: interactor.py, protocol: kattis }
generator: generate.py
validator: validate.py
points: 10
limits: { time: 2s }

# An input goes to the interactor. The student's program never sees it.
tests:
  - name: example
    input: 42
  - name: lowest
    input: 1
  - name: highest
    hint: Ten guesses are enough if each halves the range.
    input: 1000
  # Students see only the verdict of a hidden test. Choose a seed of your own.
  - name: random
    generate: { count: 5, size: 1000, seed: 1 }
    hidden: true
