"""The workbench: a local web page over the solver.

The server remembers no puzzle. Each request carries the puzzle file's text, and each reply says
what to draw and what may be pointed at, so the page needs no rule of its own.
"""
