"""Making puzzles to order.

One attempt lays out a route (`layouts`, `scripts`), changes it a piece at a time (`changes`) until
it is what was asked (`request`, `stipulations`, `scorer`, `annealing`), and takes away every piece
that it can spare. An attempt depends only on the request, the seed and its own number, so `run`
may run attempts anywhere and in any order.
"""
