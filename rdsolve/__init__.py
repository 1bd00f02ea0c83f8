"""An exact solver and rule checker for the board game River Dragons."""
