# Given N, print two whole numbers whose product is N. Many answers are right, so a checker judges them.
# Using 1 as a factor earns half the test.
title: Two factors
reference: smallest.py
solutions: solutions
compare: { checker: checker.py, protocol: testlib }
tests:
  - { name: twelve, input: 12 }
  - { name: square, input: 49 }
  - { name: large, input: 999999, hidden: true }
