title: The median
statement: statement.md
languages: [python]
entry: median.py
starter: [starter/median.py]
reference: solutions/reference.py
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10

tests:
  - name: odd-length
    call: median([9, 1, 4])
    returns: 4
  - name: even-length
    call: median([0.1, 0.7, 0.2, 0.4])
    returns: 0.3
    tolerance: 1e-9
  - name: empty
    call: median([])
    raises: ValueError
  # In a call with several statements, the last one gives the value.
  - name: keeps-the-list
    hint: The function must not change the list that it is given.
    call: |
      numbers = [3, 1, 2]
      median(numbers)
      numbers
    returns: [3, 1, 2]
  # With no "returns", the reference's value is expected. Students see only the verdict of a hidden test.
  - name: negative
    call: median([-5, 8, -1, -2, 0, -7])
    hidden: true
