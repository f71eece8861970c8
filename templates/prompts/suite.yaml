title: The area of a rectangle
statement: statement.md
entry: area.py
reference: solutions/reference.py
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10
limits: { time: 2s }
prompts: ignore # each line of input is typed when the program waits for it, and only the answers are compared

tests:
  - name: example
    input: |
      3
      4
    output: "Area: 12"
  # With no output, the reference's answers are expected.
  - name: flat
    input: |
      7
      0
  - name: large
    hidden: true
    input: |
      1200
      35
