"""Writes a new language plugin, with a table drafted from the grammar."""
