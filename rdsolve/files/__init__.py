"""Puzzle and board files, and the action notation."""
