"""Exits with 0 if stdin is a legal input, and otherwise says why not."""

import re
import sys

if not re.fullmatch(r"([1-9][0-9]{0,2}|1000)\n", sys.stdin.read()):
    sys.exit("expected one line, with a number from 1 to 1000")
