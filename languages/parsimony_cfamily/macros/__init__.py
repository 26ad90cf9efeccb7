"""The second step in preparing a file: what the grammars would not read is carried past them.

That is mostly macros, which are known by their shape and their place. Only tokens decide, never
spaces or line ends, so that a formatter changes nothing; and only those of one statement, so
that an edit changes the reading of no other. Code that no macro can explain is left as it is,
for the grammar to refuse.
"""
