"""Proofs that are more than one expression of the claim language."""
