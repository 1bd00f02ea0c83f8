"""Real games, in which cards are secret: advice, policies and matches."""
