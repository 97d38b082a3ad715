"""The entry point of `grader` and `python -m grader`."""

import sys


def main() -> None:
    from grader.cli import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
