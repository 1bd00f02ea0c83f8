"""What a puzzle asks, what may be spent on it, and what an answer holds."""
