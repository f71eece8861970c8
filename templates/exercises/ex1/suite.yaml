title: Double
entry: ex1.py
reference: solutions/reference.py
solutions: solutions
tests:
  - { name: example, input: 21, output: 42 }
  - { name: negative, input: -4, hidden: true }
