title: The spread
statement: statement.md
languages: [python]
entry: spread.ipynb # a student may also hand in spread.py
starter: [starter/spread.ipynb]
reference: solutions/reference.ipynb
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10

tests:
  - name: example
    input: 2 4 9
    output: 7
  # With no output, the reference's is expected.
  - name: one-number
    input: 5
  - name: not-in-order
    input: 3 -8 12 1
    hidden: true
