"""Read tables and relations from files as people really save them, or say what is unclear."""
