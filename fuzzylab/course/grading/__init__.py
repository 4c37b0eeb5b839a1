"""``fuzzylab grade``. Students' code runs in a sandbox, and the checks stay outside it."""
