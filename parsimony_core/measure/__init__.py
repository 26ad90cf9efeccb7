"""From the files of a change to its figures."""
