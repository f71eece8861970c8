# The folder tests/ is a suite as it stands. This file only adds solutions for `aval verify`.
title: The largest number
reference: largest.py
solutions: solutions
tests:
  - files: tests/open
    expected: .res
  - files: tests/closed
    expected: .res
    hidden: true
