"""One module for each lab, declaring its exercises. See docs/authoring.md."""
