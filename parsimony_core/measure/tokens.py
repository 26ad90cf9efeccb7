"""A rough lexer, for text that need not parse."""

import re
from collections.abc import Iterator

from parsimony_core.syntax import Rules

_TOKEN = rb"""(?x:
    \"""[\s\S]*?(?:\"""|\Z) | '''[\s\S]*?(?:'''|\Z) | `[^`]*+`
  | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'?
  | [\w$\x80-\xff]+ | [-+*%&|^<>=!]+ | \S
)"""


def _lex(source: bytes, rules: Rules) -> Iterator[re.Match[bytes]]:
    return re.finditer(b"(?P<comment>%s)|%s" % (rules.comment, _TOKEN), source)


def comments(source: bytes, rules: Rules) -> Iterator[bytes]:
    return (token[0] for token in _lex(source, rules) if token["comment"])


def count_tokens(source: bytes, rules: Rules) -> int:
    return sum(not token["comment"] for token in _lex(source, rules))
