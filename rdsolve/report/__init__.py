"""Answers in words, and as plain data for JSON."""
