"""The drawn table, and the harsh camera that looks at it."""
