"""What the reader sees: worked steps, plots and explorers."""
