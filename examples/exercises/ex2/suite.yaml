title: Sum of a line
entry: ex2.py
reference: solutions/reference.py
solutions: solutions
tests:
  - { name: example, input: 1 2 3, output: 6 }
  - { name: one-number, input: 5 }
  - { name: large, input: 10 200 3000, hidden: true }
