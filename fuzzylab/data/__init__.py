"""From files and tables of measurements to a similarity relation."""
