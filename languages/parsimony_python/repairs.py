"""Rewrites for valid Python that the grammar rejects."""

import re
from collections.abc import Iterator
from contextlib import suppress

from parsimony_core.syntax import Invalid, Repair, Span, underscores
from parsimony_python.expressions import TABLE
from parsimony_python.strings import Field, Pieces, read, scan

_NAME = rb"[a-zA-Z_\x80-\xff][\w\x80-\xff]*"
_BEFORE_STAR = rb"(?:(?<![^\n,=;:(\[{])|\b(?:return|yield|in|for|match))[ \t]*"
_DISPLAYS = """parenthesized_expression tuple list set dictionary tuple_pattern list_pattern
    generator_expression list_comprehension set_comprehension dictionary_comprehension"""


def _tokens(source: bytes, start: int, also: bytes = b"") -> Iterator[tuple[int, int, int]]:
    """Each comment, literal, bracket and byte in `also`, with the brackets open after it."""
    depth = 0
    with suppress(Invalid):
        for at, end in scan(source, start, len(source), rb"()\[\]{}" + also):
            depth += (source[at] in b"([{") - (source[at] in b")]}")
            yield at, end, depth


def _breaks_in_brackets(source: bytes) -> Iterator[Span]:
    for start, end, depth in _tokens(source, 0, rb"\n\\"):
        if depth > 0 and source[start] in b"#\n\\":
            yield start, end


def _type_defaults(source: bytes) -> Iterator[Span]:
    for header in re.finditer(rb"\b(?:def|class|type)\s+%b\s*(?=\[)" % _NAME, source):
        for start, end, depth in _tokens(source, header.end(), b"="):
            if not depth or b"lambda" in source[header.end() : start]:
                break
            if depth == 1 and re.match(rb"[^=!<>]=[^=]", source[start - 1 : end + 1]):
                yield start, end


def _format_specs(source: bytes) -> Iterator[Span]:
    def in_specs(pieces: Pieces) -> Iterator[Span]:
        for field in pieces:
            if isinstance(field, Field) and source.startswith(b":=", field.end):
                yield field.end + 1, field.end + 2

    for start, end, _ in _tokens(source, 0):
        if source[end - 1] in b"'\"" and source[start] != ord("#"):
            yield from in_specs(read(source, start)[1])


REPAIRS = [
    # A line inside brackets that is indented less than its block.
    Repair(_breaks_in_brackets, lambda text: b" " * len(text)),
    # `class Box[T = int]`: the default becomes a second bound.
    Repair(_type_defaults, lambda text: b":"),
    # `f"{n:=^9}"`
    Repair(_format_specs, underscores),
    # `b"\N"`, where the grammar skips the character after the `N`.
    Repair(rb"\\([NuU])(?=['\"\\])", underscores),
    # `x = *[1], 2` and `x = *"ab", 2`. The operand's node then starts at the original's star.
    Repair(
        _BEFORE_STAR + rb"(\*[ \t]*[(\[{])",
        lambda text: text[-1:].ljust(len(text)),
        owner=_DISPLAYS.split(),
    ),
    Repair(
        _BEFORE_STAR + rb"(\*)(?=\s*(?:[-+~.\d]|\w*['\"]|(?:await|None|True|False)\b))",
        lambda text: b"-",
        owner=["unary_operator"],
    ),
    # `x: a[b][c]` and `x: a[1:]`: only a name starts the grammar's narrow syntax for types.
    Repair(
        rb"(?:[:=,|\[]|->)\s*(?!(?:not|await|yield|lambda)\b)(%b)(?=\s*\[)" % _NAME,
        lambda text: b"1" * len(text),
        owner=["integer"],
        rule=TABLE["identifier"],
    ),
]
