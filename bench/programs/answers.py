"""A Kattis interactor that announces a number of questions, answers each with 7, and expects that answer back."""
import sys


def main(input_path: str) -> int:
    with open(input_path) as given:
        print(given.read().strip(), flush=True)
    for line in sys.stdin:
        if line != "?\n":
            return 42 if line == "7\n" else 43
        print(7, flush=True)
    return 43


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
