"""Converses with the student's program over stdin and stdout. Run as: interactor.py INPUT ANSWER FEEDBACK_FOLDER."""

import re
import sys
from pathlib import Path
from typing import NoReturn

ACCEPTED, REJECTED = 42, 43
MAX_GUESSES = 10


def main() -> None:
    secret = int(Path(sys.argv[1]).read_text())
    for _ in range(MAX_GUESSES):
        # As bytes: a student's program may print anything, and a crash here would be a judge error.
        line = sys.stdin.buffer.readline().strip()
        if not re.fullmatch(rb"[0-9]{1,9}", line):
            reject("Expected a line with one number.")
        if int(line) == secret:
            print("correct", flush=True)
            sys.exit(ACCEPTED)
        print("higher" if secret > int(line) else "lower", flush=True)
    reject(f"The number was not found in {MAX_GUESSES} guesses.")


def reject(message: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(message)
    sys.exit(REJECTED)


if __name__ == "__main__":
    main()
