"""Rewrites for valid code that a grammar rejects. What they hide still gives its units."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from parsimony_core.syntax import Code, Item, Repair, Role, Span, constant, parts, underscores, unit
from parsimony_javascript.definitions import global_block
from parsimony_javascript.literals import cooked
from parsimony_javascript.modules import ATTRIBUTES, STRING
from parsimony_javascript.validity import RESERVED

_MEMBERS = ("field_definition", "public_field_definition", "abstract_method_signature")
_TYPE_KEYWORDS = rb"any|boolean|never|number|object|string|symbol|unknown|void"

# Labels come from the original text, so a keyword that is only a name can become any other.
_KEYWORDS_AS_NAMES = (
    rb"(?m)^[ \t]*+(in|instanceof)(?=\??[:(<])",
    rb"\b(abstract|accessor)(?=[?!]?[:(<]|\s*[=;])",
    rb"[\[,]\s*+(?:\.\.\.)?(%s|readonly|type)(?=\??:)" % _TYPE_KEYWORDS,
    rb"[(\[]\s*+(type|module|namespace|%s)(?=\.)" % _TYPE_KEYWORDS,
    rb"\b(using|satisfies)(?=[.?!]|\s*[=,;:)\]}]|\()",
    rb"\bas\s++(%s|null|true|false)(?=\s*+(?:[,}]|from\b))" % RESERVED,
    rb"[{,]\s*+(%s)(?=\s++as\s++[\w$]++\s*+[,}])" % RESERVED,
)

_COMMENT = re.compile(rb"//[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)")
_GENERIC_SIGNATURE = re.compile(
    rb"\n[ \t]*+<(?=\s*+(?:const\s+)?[\w$]+\s*+(?:>\s*\(|[,=]|extends\b))"
)


def _generic_signatures(source: bytes) -> Iterator[Span]:
    """The space before a `<T>(…)` that starts a line, where a type ends the line before."""
    comments = {found.end(): found.start() for found in _COMMENT.finditer(source)}
    for found in _GENERIC_SIGNATURE.finditer(source):
        end = found.start()
        while end in comments or (end and source[end - 1 : end].isspace()):
            end = comments.get(end, end - 1)
        if re.search(rb"""(?:[\w$\])}"'`]|[^=]>)\Z""", source[max(0, end - 2) : end]):
            yield found.end() - 2, found.end() - 1


def _ampersands(source: bytes) -> Iterator[Span]:
    """JSX may hold a bare `&`. A `|` is valid wherever that is, in JSX or out of it."""
    if b"</" in source or b"/>" in source:
        yield from (found.span() for found in re.finditer(b"&", source))


def _imported_type(node: Node, code: Code) -> Item:
    module = code.text(node).partition("(")[2].rstrip("), \t\n").lstrip()
    return unit("Call", ["Name:import", constant(cooked(module[1:-1]))], Role.IMPORT)


def _default_signature(node: Node, code: Code) -> Item:
    signature = parts(node)[0]
    result = signature.child_by_field_name("return_type")
    rest = [child for child in parts(signature)[1:] if child != result]
    return unit("Signature default export", [result, *rest])


REPAIRS = (
    Repair(
        rb"[<,]\s*+(?:const\s++)?(in\s++out|in|out)(?=\s++[\w$]++\s*+(?:[,>=]|extends\b))",
        owner=["type_parameter"],
    ),
    Repair(_generic_signatures, lambda _: b";", owner=["interface_body", "object_type"]),
    Repair(
        rb"(?<![\w$.])(import\(\s*+%s\s*+,?\s*+\))" % STRING,
        underscores,
        owner=["identifier", "type_identifier"],
        rule=_imported_type,
    ),
    Repair(rb"\bexport\s++(type)\s*+\*", owner=["export_statement"]),
    Repair(rb"\bimport\s++(defer)\s*+\*", owner=["import_statement"]),
    Repair(rb"\b(?:from|import)\s*+" + STRING + ATTRIBUTES),
    Repair(
        rb"\bexport\s++(default\s++function)\s*+[(<][^{};]*+(?:;|\Z)",
        lambda text: b"function".ljust(len(text) - 1) + b"_",
        owner=["export_statement"],
        rule=_default_signature,
    ),
    Repair(rb"(?m)^[ \t]*+(global)\s*+\{", owner=["statement_block"], rule=global_block),
    Repair(rb"""\b(accessor)[ \t]++[\w$#\["']""", owner=_MEMBERS),
    Repair(rb"\b(?:abstract|declare)\s++(override)\s++[\w$#]", owner=_MEMBERS),
    Repair(
        rb"\b((?:await\s++)?using)[ \t]++[\w$]++(?:\s*+:|\s++of\b)",
        lambda text: b"const".rjust(len(text)),
        owner=["lexical_declaration", "for_in_statement"],
    ),
    *(Repair(pattern, underscores) for pattern in _KEYWORDS_AS_NAMES),
    Repair(rb"(\\[`$])", underscores),
    Repair(rb"(\x00)", underscores, owner=["string_fragment", "comment", "regex_pattern"]),
    Repair(_ampersands, lambda _: b"|"),
)
