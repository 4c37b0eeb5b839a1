"""The ``fuzzylab`` command."""
