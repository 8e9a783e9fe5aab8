"""Layer 4: plots and the explorer."""
