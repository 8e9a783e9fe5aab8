"""Copy the students' labs to a new folder, with a folder in it for each student."""

import argparse
import grp
import os
import pwd
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LARGEST = 50_000_000  # bytes


@contextmanager
def acting_as(account: pwd.struct_passwd) -> Iterator[None]:
    """Root could read another student's work through a link. The link's owner cannot."""
    os.setegid(account.pw_gid)
    os.seteuid(account.pw_uid)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(0)


def find_work(labs: Path, pattern: str) -> list[Path]:
    """The names of the files that match, leaving out hidden ones such as Jupyter's checkpoints."""
    names = (path.relative_to(labs) for path in labs.rglob(pattern) if os.path.isfile(path))
    return sorted(name for name in names if not any(part[0] == "." for part in name.parts))


def collect(student: pwd.struct_passwd, pattern: str, you: pwd.struct_passwd, out: Path) -> int:
    labs = Path(student.pw_dir, "my-labs", "labs")
    with acting_as(student):
        names = find_work(labs, pattern) if os.path.isdir(labs) else []
    copied = 0
    for name in names:
        try:
            with acting_as(student), (labs / name).open("rb") as file:
                content = file.read(LARGEST + 1)
            if len(content) > LARGEST:
                raise OSError(f"it is over {LARGEST:,} bytes")
            with acting_as(you):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (out / name).write_bytes(content)
            copied += 1
        except OSError as error:
            print(f"{student.pw_name}: left out {str(name)!r}: {error}")
    return copied


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to put them; it must not exist yet")
    parser.add_argument("pattern", nargs="?", default="*.ipynb", help="such as '03-*.ipynb'")
    args = parser.parse_args()
    if os.geteuid() != 0:
        sys.exit("Only root can collect from every student. Run this with sudo.")
    os.setgroups([])
    you = pwd.getpwuid(int(os.environ.get("SUDO_UID", 0)))
    with acting_as(you):
        args.folder.mkdir(mode=0o700)
    for name in sorted(grp.getgrnam("students").gr_mem):
        copied = collect(pwd.getpwnam(name), args.pattern, you, args.folder / name)
        print(f"{name}: {copied or 'nothing'} collected")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
