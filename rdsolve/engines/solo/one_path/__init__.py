"""A relaxation that keeps one path of the board: its `facts`, a `state` on it, and their `search`,
of which `pawn_moves` is the pawn's part. `work` counts what a state has left to do.
"""
