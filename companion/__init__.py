"""A companion for real board games."""
