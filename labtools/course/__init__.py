"""Layer 5: exercises and their checks, grading, and the command line."""
