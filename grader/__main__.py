"""The entry point of `grader` and `python -m grader`."""

import sys


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["check"] and not {"--debug", "--help"} & set(arguments):
        # The worker imports numpy on one core while we import typer on another.
        from grader.worker.launch import start_early

        start_early()
    from grader.cli import run

    run(arguments)


if __name__ == "__main__":
    main()
