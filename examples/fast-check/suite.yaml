# The generator exports a fast-check arbitrary, so `aval hunt` shrinks well although there is no validator.
title: Sort the numbers
reference: solutions/sort.py
solutions: solutions
generator: generate.mjs

tests:
  - input: 10 9 -1
    output: -1 9 10
  - name: random
    generate: { count: 3, size: 20, seed: 1 }
