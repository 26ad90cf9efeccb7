"""Type arguments on a template's tag, as in sql<Row>`…`.

The grammars reject them or, worse, read two comparisons. No rewrite of the same length keeps both
the types and the template, so an empty call goes between the two, which the rules then ignore.
"""

import re

from tree_sitter import Node

from parsimony_core.syntax import Code, parts

_RARE_SPACE = "\ufeff".encode()  # tells this call from a real one
MARKER = b"(" + _RARE_SPACE + b")"

_END_OF_ARGUMENTS = re.compile(rb">(?<!=>)(?:(?<!\s>) )?(?=`[^,;)])")
_ANGLES = re.compile(rb">=|[<>`]")  # for reversed text, where `>=` is an arrow
_TAG = re.compile(rb"[\w$)\]][\w$.]*+(?!`)")  # reversed too
_COMMENT_LINE = re.compile(rb"[ \t]*(?:\*|//|/\*)")
_LONGEST_ARGUMENTS = 4000


def mark_typed_tags(source: bytes, nesting: int) -> bytes:
    """A wrong guess does no harm: it lies in a comment, or in a literal that drops the marker."""

    def marked(end: re.Match[bytes]) -> bytes:
        before = source[max(0, end.start() - _LONGEST_ARGUMENTS) : end.start() + 1]
        is_comment = _COMMENT_LINE.match(before, before.rfind(b"\n") + 1)
        return end[0] + MARKER if not is_comment and _ends_typed_tag(before) else end[0]

    return _END_OF_ARGUMENTS.sub(marked, source)


def is_marker(arguments: Node, code: Code) -> bool:
    return not parts(arguments) and code.source.find(_RARE_SPACE, *arguments.byte_range) >= 0


def _ends_typed_tag(text: bytes) -> bool:
    backwards, depth = text[::-1], 0
    for angle in _ANGLES.finditer(backwards):
        if angle[0] == b"`":
            break
        depth += (angle[0] == b">") - (angle[0] == b"<")
        if not depth:
            return bool(_TAG.match(backwards, angle.end()))
    return False
