"""Practice problems that are made on demand, and quiz sheets made from them."""
