"""Rewrites for valid Python that the grammar rejects."""

import re
from collections.abc import Iterator

from parsimony_core.syntax import Repair, Span, underscores
from parsimony_python.expressions import TABLE
from parsimony_python.strings import fields, read, scan
from parsimony_python.validity.blocks import check

_HASH = ord("#")
_NAME = rb"[a-zA-Z_\x80-\xff][\w\x80-\xff]*"
_GAP = rb"(?:\s|\\\n)*"
_BEFORE_STAR = rb"(?:(?<![^\n,=;:(\[{])|\b(?:return|yield|in|for|match))[ \t]*"
_DISPLAYS = """parenthesized_expression tuple list set dictionary tuple_pattern list_pattern
    generator_expression list_comprehension set_comprehension dictionary_comprehension"""


def _tokens(source: bytes, also: bytes = b"") -> Iterator[tuple[int, int, int]]:
    """Each comment, literal, bracket and byte in `also`, with the brackets open after it."""
    depth = 0
    for at, end in scan(source, 0, len(source), rb"()\[\]{}" + also):
        depth += (source[at] in b"([{") - (source[at] in b")]}")
        yield at, end, depth


def _nothing_if_valid(source: bytes) -> list[Span]:
    """Refuses an invalid file at its fault, before any time goes into repairing it."""
    check(source)
    return []


def _breaks_in_brackets(source: bytes) -> Iterator[Span]:
    for start, end, depth in _tokens(source, rb"\n\\"):
        if depth > 0 and source[start] in b"#\n\\":
            yield start, end


def _comments(source: bytes) -> Iterator[Span]:
    return ((start, end) for start, end, _ in _tokens(source) if source[start] == _HASH)


def _type_defaults(source: bytes) -> Iterator[Span]:
    headers = re.finditer(rb"\b(?:def|class|type)\b%b%b%b\[" % (_GAP, _NAME, _GAP), source)
    openings, opening = {header.end() for header in headers}, 0
    for start, end, depth in _tokens(source, b"=") if openings else ():
        if end in openings or not depth:
            opening = depth and end
        elif opening and depth == 1 and re.match(rb"[^=!<>]=[^=]", source[start - 1 : end + 1]):
            if b"lambda" in source[opening:start]:  # its defaults look the same
                continue
            yield start, end


def _format_specs(source: bytes) -> Iterator[Span]:
    for start, end, _ in _tokens(source):
        if source[end - 1] in b"'\"" and source[start] != _HASH:
            for field in fields(read(source, start)[1]):
                if source.startswith(b":=", field.end):
                    yield field.end + 1, field.end + 2


REPAIRS = [
    Repair(_nothing_if_valid),
    # A line inside brackets that is indented less than its block.
    Repair(_breaks_in_brackets, lambda text: b" " * len(text)),
    # A comment between a decorator and its definition that is indented less than they are.
    Repair(_comments),
    # `from __future__ import *`
    Repair(rb"from\s+(__future__)\s+import\s*\*", underscores),
    # `class Box[T = int]`: the default becomes a second bound.
    Repair(_type_defaults, lambda text: b":"),
    # `f"{n:=^9}"`
    Repair(_format_specs, underscores),
    # `b"\N"`, where the grammar skips the character after the `N`.
    Repair(rb"\\([NuU])(?=['\"\\])", underscores),
    # `x = *[1], 2` and `x = *"ab", 2`. The operand's node then starts at the original's star.
    Repair(
        rb"%b(\*%b[(\[{])" % (_BEFORE_STAR, _GAP),
        lambda text: text[-1:].ljust(len(text)),
        owner=_DISPLAYS.split(),
    ),
    Repair(
        rb"%b(\*)(?=%b(?:[-+~.\d]|\w*['\"]|(?:await|None|True|False)\b))" % (_BEFORE_STAR, _GAP),
        lambda text: b"-",
        owner=["unary_operator"],
    ),
    # `x: a[b][c]` and `x: a[1:]`: only a name starts the grammar's narrow syntax for types.
    Repair(
        rb"(?:[:=,|\[]|->)%b(?!(?:not|await|yield|lambda)\b)(%b)(?=%b\[)" % (_GAP, _NAME, _GAP),
        lambda text: b"1" * len(text),
        owner=["integer"],
        rule=TABLE["identifier"],
    ),
]
