"""The search for shortest lines."""
