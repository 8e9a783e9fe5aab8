"""Layer 2: where files become Tables, columns become checked arrays, and errors get their words."""
