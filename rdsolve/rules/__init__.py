"""The reference rules: plain Python, written to be read beside docs/rules.md."""
