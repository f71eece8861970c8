"""Called as: interactor.py INPUT ANSWER FEEDBACK_FOLDER/. It reads the program's output on stdin, and writes to it."""
import sys
from pathlib import Path

ACCEPTED = 42
REJECTED = 43
GUESSES = 10


def play(number: int) -> str:
    """Returns what the program did wrong, or nothing."""
    for _ in range(GUESSES):
        line = sys.stdin.buffer.readline(100)
        if not line:
            return "The program ended before it found the number."
        if not line.strip().isdigit():
            return "A guess must be a whole number, alone on its line."
        guess = int(line)
        print("higher" if guess < number else "lower" if guess > number else "correct", flush=True)
        if guess == number:
            return "The program went on after the right guess." if sys.stdin.buffer.read().strip() else ""
    return f"The number was not found in {GUESSES} guesses."


if __name__ == "__main__":
    mistake = play(int(Path(sys.argv[1]).read_text()))
    Path(sys.argv[3], "teammessage.txt").write_text(mistake)
    sys.exit(REJECTED if mistake else ACCEPTED)
