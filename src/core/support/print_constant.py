"""Prints the same text whatever the input. With an empty text, it is the program that does nothing."""

import sys
from pathlib import Path

sys.stdout.buffer.write(Path("constant.txt").read_bytes())
