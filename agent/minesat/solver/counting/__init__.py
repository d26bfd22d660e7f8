"""Model counting: how many layouts fit, and each cell's risk."""
