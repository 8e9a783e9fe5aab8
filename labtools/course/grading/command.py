"""The `labtools grade` command. Only the standard library loads until it runs."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="the submissions; subfolders are searched too")
    add("--out", metavar="DIR", type=Path, required=True, help="where the grades and pages go")
    add("--workers", metavar="N", type=positive, help="notebooks at once (default: one per core)")
    add("--timeout", metavar="SECONDS", type=positive, default=30, help="per cell (default: 30)")
    add("--memory", metavar="MB", type=positive, default=1024, help="per notebook (default: 1024)")
    add(
        "--no-sandbox",
        action="store_true",
        help="run students' code with all your own access to files and the network",
    )


def run(args: Namespace) -> int:
    try:
        from labtools.course.grading.batch import grade_folder
        from labtools.course.grading.sandbox import Limits

        limits = Limits(seconds=args.timeout, megabytes=args.memory, sandbox=not args.no_sandbox)
        print(grade_folder(args.folder, args.out, limits, args.workers))
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. No grades were written.", file=sys.stderr)
        return 130
    return 0
