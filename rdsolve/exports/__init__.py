"""A puzzle in the formats of other tools: PDDL, SMT-LIB and GraphML."""
