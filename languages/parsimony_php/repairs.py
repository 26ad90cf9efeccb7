"""Valid PHP that the grammar rejects or misreads."""

import re
from collections.abc import Iterator

from parsimony_core.syntax import Repair, Span, underscores

_GAP = rb"(?>(?:\s|/\*.*?\*/|(?://|#(?!\[))[^\n]*)*)"
_QUOTED = rb"'(?>(?:[^'\\]+|\\.)*)'?"
_TOKEN = re.compile(
    b"|".join(
        [
            rb"""(?P<heredoc><<<[ \t]*['"]?(?P<tag>[\w\x80-\xff]+)['"]?(?=\n)"""
            rb".*?(?:\n[ \t]*(?P=tag)(?![\w\x80-\xff])|\Z))",
            rb"(?:\A|\?>).*?(?:<\?(?!xml)|\Z)",
            rb"(?://|#(?!\[))[^\n]*?(?=\n|\?>)|/\*.*?(?:\*/|\Z)",
            _QUOTED,
            rb""""(?>(?:[^"\\{]+|\\.|\{\$(?:[^}'"]+|%s|"[^"]*")*|\{)*)"?|`[^`]*`?""" % _QUOTED,
        ]
    ),
    re.DOTALL,
)
_MODIFIER = re.compile(
    rb"\b(?:(public|protected|private)(?:\(set\))?|readonly|final)(?![\w\\])", re.IGNORECASE
)
_PROMOTION = re.compile(
    rb"(?<![$>:\\])(?>(?:%s%s)+)" % (_MODIFIER.pattern, _GAP)
    + rb"(?=(?>(?:[\w\\|&?()]%s)*)\$\w+%s[,)={])" % (_GAP, _GAP),
    re.IGNORECASE,
)
_COMMENT_OPENER = re.compile(rb"^[ \t]*(/\*)", re.MULTILINE)


def prepare(source: bytes, nesting: int) -> bytes:
    """The grammar ends a heredoc only before `;`, `,`, `)` or a line end. Otherwise it reads on,
    and may take code for text without any error. A carriage return is a line end to it alone."""

    def closed(token: re.Match[bytes]) -> bytes:
        unseen = token["heredoc"] and source[token.end() : token.end() + 1] not in b";,)\n"
        return token[0] + b"\r" if unseen else token[0]

    return _TOKEN.sub(closed, source) if b"<<<" in source else source


def _further_modifiers(source: bytes) -> Iterator[Span]:
    """Those of a promoted parameter, but for its first visibility."""
    for run in _PROMOTION.finditer(source):
        found = list(_MODIFIER.finditer(source, *run.span()))
        kept = next((modifier for modifier in found if modifier[1]), None)
        yield from (modifier.span() for modifier in found if modifier is not kept)


def _comment_openers(source: bytes) -> Iterator[Span]:
    for token in _TOKEN.finditer(source):
        if token["heredoc"]:
            yield from (found.span(1) for found in _COMMENT_OPENER.finditer(source, *token.span()))


def _prefix_operator(text: bytes) -> bytes:
    return b"@".ljust(len(text))


def _closing_tag(text: bytes) -> bytes:
    return b"?>" + underscores(text[2:])


REPAIRS = [
    # Keywords as names: "$a->class", "$a[class]", `List\Default`, `readonly()`, `clone($a, [])`
    Repair(rb"\$\w+->([a-zA-Z]\w*)", underscores),
    Repair(rb"\$\w+\[([a-zA-Z]\w*)\]", underscores),
    Repair(rb"(?:(?<=\\)|\b(?=\w+\\[a-zA-Z_]))([a-zA-Z]\w*)", underscores),
    Repair(rb"(?i)\b(readonly|exit)%s\(" % _GAP, underscores),
    Repair(rb"(?i)\b(clone)%s\(" % _GAP, underscores),
    # Any byte may stand in a name or a string.
    Repair(rb"([\0\x80-\xff]+)", underscores),
    # `clone $a = f()` and `(void) f()`
    Repair(rb"(?i)(?<![$>:\\])\b(clone)%s[$@]" % _GAP, _prefix_operator),
    Repair(rb"(?i)(\([ \t]*void[ \t]*\))", _prefix_operator),
    Repair(_further_modifiers, owner={"simple_parameter", "property_promotion_parameter"}),
    # `A::m insteadof B, C\D`
    Repair(rb"(?i)\binsteadof\s%s([^;]*);" % _GAP, underscores),
    # `use A\{B,};` and `default, => 1`
    Repair(rb"(,)%s(?:\}|=>)" % _GAP),
    Repair(rb"(?i)(?<![$>:\\])\b(yield\s%sfrom)\b" % _GAP, lambda t: b"yield from".ljust(len(t))),
    Repair(rb"(?i)\b(strict_types|ticks|encoding)\s*=", bytes.lower),
    # Text that the grammar takes for something else
    Repair(_comment_openers, underscores),
    Repair(rb"\b([bB])<<<"),
    Repair(rb"#(\?)(?!>)", underscores),
    Repair(rb"<(\?)xml", underscores),
    Repair(rb"(?is)\b__halt_compiler\s*\(\s*\)\s*(?:;|(?=\?>))(..+)", _closing_tag),
]
