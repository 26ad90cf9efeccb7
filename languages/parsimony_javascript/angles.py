"""Type arguments that the grammars reject or misread, and that no rewrite of the same length mends.

Before parsing, a space goes into the `<<` of `f<<T>(a: T) => T>()`, and an empty call goes after
the tag of sql<Row>`…`. A semicolon ends the line `Check<A>`, which would be compared with the next.
A wrong guess lies in a comment, or in a literal, which is read `unmarked`.
"""

import re

from tree_sitter import Node

from parsimony_core.syntax import Code, parts

_RARE_SPACE = "\ufeff".encode()  # tells these insertions from what an author writes
_EMPTY_CALL = b"(%s)" % _RARE_SPACE
_TWO_ANGLES = b"<%s<" % _RARE_SPACE
_SEMICOLON = b";%s" % _RARE_SPACE

_INSTANTIATION = re.compile(
    rb"(?m)^[ \t]*+(?:(?:export )?(?:const|let|var) [\w$]++ = )?[\w$.]++<[^\n;/]*>(?<!=>)"
    rb"(?=[ \t]*+(?://.*+)?\n(?:\s|//.*+)*+(?!(?:as|extends|implements|in|is|satisfies)\b)[\w$])"
)
_GENERIC_FUNCTION_TYPE = re.compile(
    rb"<<(?=\s*+(?:const\s++)?(?:[\w$]++\s*+=[^=]|(?:[\w$]++\s*+,\s*+){0,30}[\w$]*+\s*+"
    rb"(?:extends\b|>\s*+\(\s*+(?:[){\[]|\.\.\.|[\w$]++\??:))))"
)
_END_OF_ARGUMENTS = re.compile(rb">(?<!=>)(?:(?<!\s>) )?(?=`[^,;)])")
_COMMENT_LINE = re.compile(rb"[ \t]*(?:\*|//|/\*)")
_LONGEST_ARGUMENTS = 4000
# These two read backwards, so `>=` is an arrow.
_ANGLES = re.compile(rb">=|[<>`]")
_TAG = re.compile(rb"[\w$)\]][\w$.]*+(?!`)")


def marked(source: bytes, nesting: int) -> bytes:
    source = _INSTANTIATION.sub(rb"\g<0>" + _SEMICOLON, source)
    return _END_OF_ARGUMENTS.sub(_with_call, _GENERIC_FUNCTION_TYPE.sub(_TWO_ANGLES, source))


def unmarked(text: bytes) -> bytes:
    return text.replace(_EMPTY_CALL, b"").replace(_SEMICOLON, b"").replace(_TWO_ANGLES, b"<<")


def is_inserted(arguments: Node, code: Code) -> bool:
    return not parts(arguments) and code.source.find(_RARE_SPACE, *arguments.byte_range) >= 0


def _with_call(end: re.Match[bytes]) -> bytes:
    before = end.string[max(0, end.start() - _LONGEST_ARGUMENTS) : end.start() + 1]
    is_comment = _COMMENT_LINE.match(before, before.rfind(b"\n") + 1)
    return end[0] + _EMPTY_CALL if not is_comment and _ends_typed_tag(before) else end[0]


def _ends_typed_tag(text: bytes) -> bool:
    backwards, depth = text[::-1], 0
    for angle in _ANGLES.finditer(backwards):
        if angle[0] == b"`":
            break
        depth += (angle[0] == b">") - (angle[0] == b"<")
        if not depth:
            return bool(_TAG.match(backwards, angle.end()))
    return False
