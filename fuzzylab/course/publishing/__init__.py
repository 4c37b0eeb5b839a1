"""``fuzzylab publish``: a static book and slide decks, from the stored notebooks."""
