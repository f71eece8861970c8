# The program must write sorted.txt. Its expected content is stated, or comes from the reference.
title: Sort into a file
reference: sort.py
solutions: solutions
tests:
  - name: stated
    input: 10 9 2
    outputFiles: { sorted.txt: expected/stated.txt }
  - name: from-the-reference
    input: 3 -1 20 3
    outputFiles: [sorted.txt]
    hidden: true
