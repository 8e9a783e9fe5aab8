"""The `labtools grade` command. Only the standard library loads until it runs."""

import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from labtools.course.grading.limits import Limits


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="the submissions; subfolders are searched too")
    add("--out", metavar="DIR", type=Path, required=True, help="where the grades and pages go")
    add("--workers", metavar="N", type=positive, help="notebooks at once (default: one per core)")
    for option, unit, default, meaning in [
        ("--timeout", "SECONDS", Limits().seconds, "processor time for each cell"),
        ("--memory", "MB", Limits().megabytes, "memory for each notebook"),
    ]:
        add(option, metavar=unit, type=positive, default=default, help=f"{meaning} ({default})")
    add("--seed", metavar="N", type=positive, help="reuse an earlier run's unseen inputs")
    add(
        "--no-sandbox",
        action="store_true",
        help="run students' code with all your own access to files and the network",
    )


def run(args: Namespace) -> int:
    if sys.platform == "win32":
        print("On Windows, grade inside WSL. docs/grading.md says how.", file=sys.stderr)
        return 1
    for ending in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(ending) == signal.SIG_DFL:  # and not ignored, as under nohup
            signal.signal(ending, signal.default_int_handler)
    try:
        from labtools.course.grading.batch import grade_folder

        limits = Limits(seconds=args.timeout, megabytes=args.memory, sandbox=not args.no_sandbox)
        print(grade_folder(args.folder, args.out, limits, args.workers, args.seed))
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. No grades were written.", file=sys.stderr)
        return 130
    return 0
