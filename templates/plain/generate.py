"""Prints one input. Run as: generate.py SEED SIZE. The same arguments must give the same input."""

import sys
from random import Random

rng = Random(int(sys.argv[1]))
count = min(max(int(sys.argv[2]), 1), 1000)
print(count)
print(*(rng.randint(-1000, 1000) for _ in range(count)))
