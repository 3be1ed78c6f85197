"""Cutting a new card out of the picture that teaches it."""
