"""The workbench: a local web page over the solver.

The server relies on no memory. Each request carries the whole puzzle or game, and each reply says
what to draw and what may be pointed at, so the page needs no rule of its own.
"""
