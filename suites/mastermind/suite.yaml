title: Mastermind
statement: [statement.md, statement.pt-BR.md]
entry: mastermind.py
starter: [starter/mastermind.py]
reference: ../../reference/mastermind/mastermind.py
solutions: ../../reference/mastermind
points: 10
limits: { time: 2s }
game:
  name: mastermind
  maxGuesses: 30
  endings: optional
  efficiency: { share: 0.4, full: 4.6, zero: 8 }

# The open secrets have every pattern of repeats: none, a pair, two pairs, three alike and four alike.
tests:
  - { name: open-1, secret: 1234 }
  - { name: open-2, secret: 6152 }
  - { name: open-3, secret: 2446 }
  - { name: open-4, secret: 1223 }
  - { name: open-5, secret: 5365 }
  - { name: open-6, secret: 1122 }
  - { name: open-7, secret: 6336 }
  - { name: open-8, secret: 4144 }
  - { name: open-9, secret: 2555 }
  - { name: open-10, secret: 6666 }
  - name: closed
    secrets: { random: 50, seed: 2017 }
    hidden: true
