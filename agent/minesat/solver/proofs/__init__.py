"""The smallest argument for a fact, or against a position. Worked out only when asked for."""
