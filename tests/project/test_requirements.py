"""requirements.txt is a complete lock of what pyproject.toml asks for."""

import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WANTED = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dev"]]
LOCKED = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}


def applying(lines, computer):
    requirements = [Requirement(line) for line in lines]
    return [r for r in requirements if r.marker is None or r.marker.evaluate(computer)]


def pins(computer):
    """The one version of each package that the lock gives that computer."""
    versions = {}
    for requirement in applying(LOCKED, computer):
        (pin,) = requirement.specifier
        assert pin.operator == "==" and requirement.name not in versions, requirement
        versions[requirement.name] = pin.version
    return versions


def unmet(lines, computer):
    versions = pins(computer)
    return [
        str(wanted)
        for wanted in applying(lines, computer)
        if (version := versions.get(canonicalize_name(wanted.name))) is None
        or not wanted.specifier.contains(version, prereleases=True)
    ]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lock_satisfies_pyproject(system, python):
    computer = {"sys_platform": system, "platform_system": SYSTEMS[system]}
    computer |= {"python_version": python, "python_full_version": f"{python}.1"}
    computer |= {"os_name": "nt" if system == "win32" else "posix"}
    assert unmet(WANTED, computer) == [], "run `make lock`"


def test_the_lock_holds_what_its_own_packages_need():
    """The Makefile installs the lock with --no-deps, so pip would not notice a gap."""
    versions = pins({})
    installed = [d for d in distributions() if versions.get(canonicalize_name(d.name)) == d.version]
    assert installed
    needs = [line for package in installed for line in package.requires or []]
    assert unmet(needs, {"extra": ""}) == [], "run `make lock`"


def test_a_missing_or_outdated_pin_is_caught():
    assert unmet(["numpy>=2", "numpy>=99", "not-locked"], {}) == ["numpy>=99", "not-locked"]
