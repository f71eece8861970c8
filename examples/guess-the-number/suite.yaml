# The interactor thinks of a number from 1 to 1000, and answers each guess with "higher", "lower" or "correct".
title: Guess the number
reference: halve.py
solutions: solutions
interactor: { program: interactor.py, protocol: kattis }
limits: { time: 1s }

# An input is read by the interactor alone. Here it is the number.
tests:
  - { name: middle, input: 500 }
  - { name: lowest, input: 1 }
  - { name: highest, input: 1000 }
  - { name: other, input: 737, hidden: true }
