"""Finding where a taught card may lie in a close-up picture, and which faces it could be."""
