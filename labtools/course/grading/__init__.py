"""Marking a folder of submitted labs. See docs/grading.md."""
