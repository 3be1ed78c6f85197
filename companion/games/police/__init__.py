"""Allo! Police?, the chase for a hidden target."""
