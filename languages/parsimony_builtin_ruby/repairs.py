"""Valid Ruby that the grammar rejects."""

from parsimony_core.syntax import Repair, underscores

REPAIRS = [
    # Symbols of special variables, such as `:$'`.
    Repair(rb"""(?<![\w:]):(\$(?:-\w|[^\w\s]))""", underscores),
    # After a variable these are operators, but the grammar takes them to open a literal.
    Repair(rb"(?<=\w)( (?:[/%]|<<))(?=[a-z0-9_(@])", lambda text: text[1:] + b" "),
]
