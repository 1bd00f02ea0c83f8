"""A relaxation that keeps one path of the board: its `facts` and their `pattern`, a `state` on it
with its `fields` and `own_planks`, and their `search` by `pawn_moves` and `piece_moves`. `work`
counts what is left, and `colour_lock` the part of it that must wait.
"""
