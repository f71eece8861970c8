# Students write two functions, in Python or in C. Each test calls one of them.
title: Clamp
languages: [python, c]
reference: clamp.py
solutions: solutions
tests:
  - call: clamp(7, 0, 5)
    returns: 5
  - call: clamp(3, 0, 5)
    returns: 3
  - call:
      python: |
        v = [-4, 2, 9]
        clamp_all(v, 0, 5)
        v
      c: |
        int v[] = {-4, 2, 9};
        clamp_all(v, 3, 0, 5);
        v
    returns: [0, 2, 5]
  - call: clamp(-80, -12, 12)
    hidden: true
