"""Proofs that no expression of the claim language can state."""
