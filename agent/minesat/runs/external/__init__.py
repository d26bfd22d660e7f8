"""Other people's agents, and how each kind is asked for its moves."""
