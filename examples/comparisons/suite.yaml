# The program prints the divisors of its argument in any order, and then a line that says how many there are.
title: Divisors
reference: divisors.py
solutions: solutions

tests:
  - name: count
    args: 36
    compare: contains
    output: 9 divisors
  - name: any-order
    args: 6
    compare: unordered
    output: |
      1
      2
      3
      6
      4 divisors
  - name: form
    args: 100
    compare: regex
    output: (\d+\n){9}9 divisors
  - name: no-argument
    exit: 1
    compare: { mode: contains, ignoreCase: true }
    output: usage
