# The same rules hold in every language. Try: aval check examples/rules examples/rules/attempts/library-sort.py
title: Merge sort
reference: solutions/reference.py
solutions: solutions
points: 10
rules:
  - { name: recursive, require: recursion, in: sort, penalty: 50% }
  - { name: own-sort, forbid: { calls: [sorted, sort, qsort] }, penalty: 100% }
  - { name: no-heap, forbid: { imports: [heapq] } }
tests:
  - { name: example, input: "4\n3 1 4 1", output: 1 1 3 4 }
  - { name: one-number, input: "1\n7" }
  - { name: negative, input: "5\n0 -2 10 -7 9", hidden: true }
