"""Comparing a close-up picture with taught faces, in any light."""
