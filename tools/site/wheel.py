"""The labtools wheel, which the site serves so that a student needs neither git nor make."""

from pathlib import Path

from build import ProjectBuilder
from pyproject_hooks import quiet_subprocess_runner


def build_wheel(root: Path, folder: Path) -> str:
    """Build the wheel in that folder, with no network, and return its file name."""
    builder = ProjectBuilder(root, runner=quiet_subprocess_runner)
    return Path(builder.build("wheel", folder)).name
