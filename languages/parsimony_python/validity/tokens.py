"""Source to shapes: a character for each token, with all names alike and literals emptied."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from parsimony_core.syntax import Invalid
from parsimony_python.strings import fields, literal_start, read, texts, value

Key = TypeVar("Key", str, bytes)
Value = TypeVar("Value")

_KINDS = {
    "OPERATOR": "// % << >> & ^",
    "COMPARE": "== != < <= > >=",
    "AUGMENT": "+= -= *= /= //= %= @= &= |= ^= <<= >>= **=",
    "LOGIC": "and or",
    "SINGLETON": "True False None",
    "JUMP": "pass break continue",
    "DECLARE": "global nonlocal",
    # No quote or hash is left in a skeleton, so these are free to stand for literals.
    "TEXT": '"',
    "BYTES": "'",
    "TEMPLATE": "##",
    "FIELD_MARK": "#",
}
_SINGLE = """. ... , : ; = := -> + - ~ * ** / @ | as assert async await case class def del elif else
    except finally for from if import in is lambda match not raise return try type while with yield
    NAME NUMBER IMAGINARY STRAY"""

CODES = {name: chr(code) for code, name in enumerate([*_KINDS, *_SINGLE.split()], 0x80)}
"""The character for each kind of token. Brackets stand for themselves."""

_SPELLINGS = {name: name for name in _SINGLE.split() if not name.isupper()}
_SPELLINGS |= {token: kind for kind, tokens in _KINDS.items() for token in tokens.split()}
_TOKEN = re.compile(
    rb"[ \t\f\r]*([a-zA-Z_\x80-\xff][\w\x80-\xff]*|[(),\[\]]"
    rb"|0(?:[xX](?:_?[\da-fA-F])+|[oO](?:_?[0-7])+|[bB](?:_?[01])+)"
    rb"|(?=\.?\d)(?:\d(?:_?\d)*)?(?:\.(?:\d(?:_?\d)*)?)?(?:[eE][-+]?\d(?:_?\d)*)?[jJ]?"
    rb"|\.\.\.|##|->|(?:\*\*|//|<<|>>|[-+*/%@&|^<>=!:])=?|[\s\S])"
)
_MAX_DIGITS = 4300
_INVISIBLE = "\u200b\u2060\ufeff"  # white space to the grammar, and errors to CPython

# A comment, a line continuation, a literal that needs no closer look, or the start of another.
_LITERAL = re.compile(
    rb"#.*|\\\n(?!\Z)"
    + b"".join(
        rb"|Q(?<![\w\x80-\xff]Q)(?:QQ[^Q\\\x80-\xff]*(?:(?:\\[^xuUN\x80-\xff]|Q(?!QQ))"
        rb"[^Q\\\x80-\xff]*)*QQQ|(?!QQ)[^Q\\\x80-\xff\n]*Q)|Q".replace(b"Q", quote)
        for quote in (b'"', b"'")
    )
)


class Memo(dict[Key, Value]):
    """A function's results, bounded in size, and quicker to consult than `lru_cache`."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function: Callable[[Key], Value] = function

    def __missing__(self, key: Key) -> Value:
        result = self._function(key)
        if len(self) > 50_000:
            self.clear()
        if len(key) < 200:
            self[key] = result
        return result


class Line(NamedTuple):
    indent: tuple[int, int]  # with tabs of eight columns, and of one: both must tell one story
    shape: str
    opens: int  # brackets opened, less those closed


def skeleton(source: bytes, at: int, end: int) -> bytes:
    """The code without comments and with a mark for each literal. A line end that ends no line,
    as in a string or after a backslash, becomes a carriage return."""
    kept = []
    while match := _LITERAL.search(source, at, end):
        start, stop = match.span()
        mark = b""
        if source[start] in b"'\"":
            mark = b'"'
            if stop - start == 1:
                start = literal_start(source, start)
                mark, stop = _closer_look(source, start)
        kept += (source[at:start], mark, b"\r" * source.count(b"\n", start, stop))
        at = stop
    kept.append(source[at:end])
    return b"".join(kept)


def _closer_look(source: bytes, start: int) -> tuple[bytes, int]:
    prefix, pieces, end = read(source, start)
    try:
        for text in texts(pieces):
            value(text, prefix)
    except UnicodeDecodeError as error:
        raise Invalid(start, f"a literal is not {error.encoding.upper()}") from None
    except ValueError:
        raise Invalid(start, "a bad escape in a literal") from None
    mark = b"'" if b"b" in prefix else b"## " if b"t" in prefix else b'"'
    for field in fields(pieces):
        mark += b"#(%b)" % re.sub(rb"[\r\n]", b" ", skeleton(source, field.start, field.end))
    return mark, end


def _code(token: bytes) -> str:
    text = token.decode("utf-8", "replace")
    if text in "()[]{}":
        return text
    if text in _SPELLINGS:
        return CODES[_SPELLINGS[text]]
    if text[0] in ".0123456789":
        digits = text.replace("_", "")
        if digits.isdigit() and digits.strip("0") and (text[0] == "0" or len(digits) > _MAX_DIGITS):
            return CODES["STRAY"]
        return CODES["IMAGINARY" if text[-1] in "jJ" else "NUMBER"]
    # Which characters may be in a name is left to the grammar, whose tables do not vary.
    named = text.isidentifier() if text.isascii() else set(text).isdisjoint(_INVISIBLE + "\ufffd")
    return CODES["NAME" if named else "STRAY"]


def _indent(space: bytes) -> tuple[int, int]:
    """A form feed starts the count anew, and a backslash after white space ends it."""
    space = space.lstrip(b"\r").partition(b"\r")[0].rpartition(b"\f")[2]
    return len(space.expandtabs()), len(space)


def _line(text: bytes) -> Line:
    code = text.lstrip(b" \t\f\r")
    shape = "".join(map(_CODES.__getitem__, _TOKEN.findall(code.rstrip(b" \t\f\r"))))
    return Line(_INDENTS[text[: len(text) - len(code)]], shape, _OPENS[shape])


_CODES = Memo(_code)
_INDENTS = Memo(_indent)
_OPENS = Memo[str, int](lambda x: sum(map(x.count, "([{")) - sum(map(x.count, ")]}")))
LINES = Memo(_line)
