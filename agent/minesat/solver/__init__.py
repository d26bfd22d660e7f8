"""From what is known to what follows. Nothing in here can see a game, and so its mines."""
