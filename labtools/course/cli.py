"""The `labtools` command. Nothing that it imports may load datascience, NumPy or matplotlib."""

import argparse
import io
import sys
from collections.abc import Sequence

from labtools.course import doctor, start
from labtools.course.grading import command as grade

COMMANDS = {
    "start": (start, "Copy the labs and chapters to a folder, and open JupyterLab there."),
    "doctor": (doctor, "Say whether this computer is ready for a lab, and the fix if it is not."),
    "grade": (grade, "For instructors: mark every notebook in a folder."),
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="labtools",
        description="Neighbors and Lines, a course on nearest neighbors and regression.",
        epilog="New here? Run: labtools start",
    )
    parser.add_argument("--version", action="store_true", help="show the course's version")
    choices = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        module.add_arguments(choices.add_parser(name, help=summary, description=summary))
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run the command that the words ask for, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    parser = make_parser()
    args = parser.parse_args(words)
    if args.version:
        print(doctor.course_version())
        return 0
    if args.command is None:
        parser.print_help()
        return 0
    module, _ = COMMANDS[args.command]
    try:
        return module.run(args)
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
