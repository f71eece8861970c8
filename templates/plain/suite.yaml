title: The largest number
statement: statement.md
entry: largest.py
starter: [starter/largest.py]
reference: solutions/reference.py
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
generator: generate.py
validator: validate.py
points: 10
limits: { time: 2s }

tests:
  - name: example
    input: |
      3
      4 9 2
    output: 9
  # With no output, the reference's is expected.
  - name: all-negative
    hint: The largest number may be below zero.
    input: |
      2
      -7 -3
  - name: one-number
    input: |
      1
      5
  # Students see only the verdict of a hidden test. Choose a seed of your own.
  - name: random
    generate: { count: 5, size: 50, seed: 1 }
    hidden: true
