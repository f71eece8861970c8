"""Prints one secret, no larger than SIZE. Run as: generate.py SEED SIZE."""

import sys
from random import Random

print(Random(int(sys.argv[1])).randint(1, min(max(int(sys.argv[2]), 1), 1000)))
