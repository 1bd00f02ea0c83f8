"""Tools for people who design positions."""
