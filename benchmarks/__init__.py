"""Timings of labtools beside what a user could call instead. Run `python -m benchmarks`."""
