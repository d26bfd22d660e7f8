"""A run for people to read. Tables and charts are described once, then drawn two ways."""
