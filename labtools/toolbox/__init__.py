"""Layer 3: the functions that students call, with Tables in and out."""
