"""The build step of a Python program: reports a syntax error as the interpreter would, and runs nothing."""
import sys


def main(path: str) -> int:
    with open(path, "rb") as source:
        text = source.read()
    try:
        compile(text, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
