# pytest. Each case in a file is one test.
title: Leap years
entry: leap.py
reference: solutions/leap.py
solutions: solutions
tests:
  - unit: test_leap.py
  - unit: test_centuries.py
    hidden: true
