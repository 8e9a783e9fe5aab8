"""`python -m labtools` is the `labtools` command, for computers where that is not on the PATH."""

import sys

from labtools.course.cli import main

if __name__ == "__main__":
    sys.exit(main())
