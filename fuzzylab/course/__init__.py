"""The ``fuzzylab`` command, and the checks in graded notebooks."""
