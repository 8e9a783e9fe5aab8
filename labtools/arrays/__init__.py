"""Layer 1: the numerical work. NumPy in, NumPy out; nothing here knows a Table."""
