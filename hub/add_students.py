"""Make an account for each new name in a roster, and print each one's own password."""

import argparse
import os
import pwd
import re
import secrets
import subprocess
import sys
from pathlib import Path

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


def read_roster(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    names = [line.strip().lower() for line in lines if line.strip()]
    for name in names:
        # The name is also part of a web address.
        if not re.fullmatch(r"[a-z][a-z0-9-]{0,30}[a-z0-9]", name):
            sys.exit(
                f"{name!r} cannot be a user name, so no account was made. Use 2 to 32 plain "
                "letters, digits and hyphens, starting with a letter, one name on each line."
            )
        if names.count(name) > 1:
            sys.exit(f"{name!r} is in the roster twice, so no account was made.")
    return names


def add(name: str) -> str:
    """Make the account, with an empty private home and no shell for SSH. Returns its password."""
    password = "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))
    home = ["--create-home", "--skel", os.devnull, "--key", "HOME_MODE=0700"]
    account = ["--user-group", "--groups", "students", "--shell", "/usr/sbin/nologin"]
    subprocess.run(["useradd", *home, *account, name], check=True)
    subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)
    return password


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roster", type=Path, help="a text file with one user name on each line")
    names = read_roster(parser.parse_args().roster)
    if os.geteuid() != 0:
        sys.exit("Only root can make accounts. Run this with sudo.")
    subprocess.run(["groupadd", "--force", "students"], check=True)
    for name in names:
        try:
            pwd.getpwnam(name)
            print(f"{name} has an account already, which is left as it is.", file=sys.stderr)
        except KeyError:
            print(f"{name},{add(name)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
