"""Scripts for the authors of the course. They are not part of the installed package."""
