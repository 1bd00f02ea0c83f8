"""Claims about the rules: reading them, and proving or refuting them on the z3 formulas."""
