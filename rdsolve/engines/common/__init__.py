"""Tables and containers that more than one compiled engine uses."""
