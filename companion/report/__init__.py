"""A report: what the camera last saw of the board, and all that is needed to replay it elsewhere."""
