"""Building and publishing the website. docs/publishing.md is the manual."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
