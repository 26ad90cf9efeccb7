"""The value of each literal, so that its spelling is layout."""

import re
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from tree_sitter import Node

from parsimony_core.syntax import Code, Item, constant

_ESCAPE = re.compile(rb"\\([0-7]{3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_LETTERS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_HEX_FLOAT = re.compile(r"0x(\w*)\.?(\w*)p(.+)")

# Constants are exact to far more digits than a float holds, but the compiler stops short of this.
_DIGITS = 1000
_EXACT = Context(prec=_DIGITS, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])


def _unescaped(match: re.Match[bytes]) -> bytes:
    body = match[1]
    if len(body) == 1:
        return bytes([_LETTERS.get(body[0], body[0])])
    if body[0] in b"uU":
        return chr(min(int(body[1:], 16), 0x10FFFF)).encode("utf-8", "surrogatepass")
    return bytes([int(body[1:], 16) if body.startswith(b"x") else int(body, 8) & 0xFF])


def _unquoted(node: Node, code: Code) -> bytes:
    text = code.source[node.start_byte : node.end_byte]
    if text.startswith(b"`"):
        return text[1:-1].replace(b"\r", b"")
    return _ESCAPE.sub(_unescaped, text[1:-1])


def string_value(node: Node, code: Code) -> str:
    return _unquoted(node, code).decode("utf-8", "surrogateescape")


def string(node: Node, code: Code) -> Item:
    return constant(string_value(node, code))


def rune(node: Node, code: Code) -> Item:
    value = _unquoted(node, code)
    # In a rune, '\xe9' is a code point and not a byte.
    character = value.decode("latin-1" if len(value) == 1 else "utf-8", "surrogateescape")
    return constant(character) + " rune"


def _real(text: str) -> float | Decimal:
    if parts := _HEX_FLOAT.fullmatch(text):
        whole, fraction, exponent = parts.groups()
        scale = _EXACT.power(2, int(exponent) - 4 * len(fraction))
        exact = _EXACT.multiply(int(whole + fraction, 16), scale)
    else:
        exact = _EXACT.create_decimal(text)
    return float(exact) if Decimal(repr(float(exact))) == exact else _EXACT.normalize(exact)


def number(node: Node, code: Code) -> Item:
    text = code.text(node).replace("_", "").lower()
    if len(text) > _DIGITS:
        return constant(text) + " number"
    if node.type == "int_literal":
        return constant(int(text, 8 if text[0] == "0" and text.isdigit() else 0))
    if node.type == "float_literal":
        return constant(_real(text))
    if text[1] in "box" and "p" not in text:
        text = f"{int(text[:-1], 0)}i"
    return constant(_real(text[:-1])) + " imaginary"
