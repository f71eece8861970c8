# Students write a module. The instructor's driver is laid over it, and is what runs.
title: Greatest common divisor
languages: [python]
entry: driver.py
provide: [driver.py]
starter: [starter/divisors.py]
reference: reference/divisors.py
solutions: solutions
tests:
  - input: 12 18
  - input: 7 0
  - input: 1071 462
    hidden: true
