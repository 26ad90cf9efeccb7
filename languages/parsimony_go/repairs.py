"""Valid Go that the grammar rejects."""

import re
from collections.abc import Iterator

from tree_sitter_language_pack import get_parser

from parsimony_core.syntax import Repair, Span, underscores

_TOKEN = re.compile(
    rb"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    rb"|(?P<open>\b(?P<builtin>new|make)\s*\(|[(\[{])|(?P<end>[,)\]}])"
)


def _calls_with_a_value(source: bytes) -> Iterator[Span]:
    """Each `new` or `make` whose first argument is no type. The others need their keyword."""
    parser = get_parser("go")
    brackets: list[re.Match[bytes] | None] = []
    for token in _TOKEN.finditer(source):
        if token["open"]:
            brackets.append(token if token["builtin"] else None)
        elif token["end"] and brackets:
            if call := brackets.pop():
                argument = source[call.end() : token.start()]
                if parser.parse(b"type _ = %s\n" % argument).root_node.has_error:
                    yield call.span("builtin")
            if token[0] == b",":
                brackets.append(None)


REPAIRS = [Repair(_calls_with_a_value, underscores)]
