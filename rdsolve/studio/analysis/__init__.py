"""What a designer wants to know of a scenario, or of a board and its rules, as plain data."""
