"""The mathematics of fuzzy relations: composition, properties, closure and the tree of classes."""
