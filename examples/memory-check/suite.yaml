# Try it: aval check examples/memory-check examples/memory-check/leaks.c
title: Say it twice
languages: [c, cpp]
reference: reference.c
solutions: solutions
memoryCheck: { penalty: 20% }
tests:
  - { name: short, input: ab, output: abab }
  - { name: longer, input: memory }
  - { name: one-letter, input: x, hidden: true }
