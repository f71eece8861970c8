title: The sum of the digits
statement: statement.md
entry: digits.py
starter: [starter/digits.py]
reference: solutions/reference.py # `aval verify` checks that it keeps the rules
solutions: solutions
points: 10

# Students see these in `aval check`. A rule with no penalty is only reported.
rules:
  - { name: recursive, require: recursion, in: digit_sum, penalty: 50% }
  - { name: no-loops, forbid: loops, penalty: 2 points }
  - { name: no-sum, forbid: { calls: [sum] }, penalty: 2 points }
  - { name: no-imports, allow: { imports: [] } }

tests:
  - { name: example, input: 1234, output: 10 }
  - { name: zero, input: 0 }
  - { name: zeros-inside, input: 90071, hidden: true }
