"""Search against opponents who act: forced wins, and the fast games that advice is drawn from."""
