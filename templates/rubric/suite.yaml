title: The mean and the spread
statement: statement.md
entry: spread.py
reference: solutions/reference.py
solutions: solutions
points: 10 # the rubric takes 3, and the tests earn the other 7

# After `aval grade`, give these marks with `aval mark` or `aval export marking`.
rubric:
  - { id: names, title: Clear names, points: 1 }
  - id: design
    title: Division into functions
    points: 2
    levels: { 0: One block, 1: Partly divided, 2: Well divided }

tests:
  - { name: example, input: 2 4 9, output: 5.00 7 }
  - { name: one-number, input: 3 }
  - { name: negative, input: -8 -1 -4 -2, hidden: true }
