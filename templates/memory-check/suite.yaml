title: In reverse
statement: statement.md
languages: [c]
entry: reverse.c
starter: [starter/reverse.c]
reference: solutions/reference.c
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10
limits: { time: 2s }
memoryCheck: { penalty: 20% } # an invalid access or a leak costs this, once

tests:
  - name: example
    input: 3 4 9 2
    output: 2 9 4
  # With no output, the reference's is expected.
  - name: one-number
    input: 1 5
  # A student is not told the line of an error that only a hidden test finds. So keep some demanding tests open.
  - name: twelve-numbers
    input: 12 1 2 3 4 5 6 7 8 9 10 11 12
  - name: negative
    input: 4 -1 0 -7 3
    hidden: true
