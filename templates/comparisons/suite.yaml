title: Different words
statement: statement.md
entry: words.py
reference: solutions/reference.py
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10
limits: { time: 2s }
compare: unordered # the same lines, in any order

tests:
  - name: example
    input: red green red
    output: |
      red
      green
  - name: either-order
    input: up down
    compare: regex # a pattern for the whole output
    output: up\ndown|down\nup
  - name: no-words
    input: " "
    exit: 1 # the status that the program must end with
    compare: { mode: contains, ignoreCase: true } # other text may stand around it
    output: empty
