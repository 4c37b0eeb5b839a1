"""Fuzzy partitions: c-means, competitive agglomeration, and indices of their validity."""
