"""Prints how many milliseconds a fixed piece of ordinary work takes."""
import time


def work() -> None:
    counts = [0] * 100
    for number in range(100_000):
        counts[number * number % 100] += max(number, len(str(number)))


def main() -> None:
    # The first round lets the browser optimise the interpreter.
    work()
    start = time.perf_counter()
    work()
    work()
    print(1000 * (time.perf_counter() - start))


if __name__ == "__main__":
    main()
