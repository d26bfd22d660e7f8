"""Everything a person sees: the commands, the screens, and the words for each step."""
