"""Go's judge for check_language.py is `gofmt`, which reads with go/parser."""

import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

_TOKEN = re.compile(
    rb"""(?P<comment>//[^\n]*|/\*[\s\S]*?\*/)|(?P<space>\s+)|`[^`]*`"""
    rb"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?P<number>\.?\d(?:[ep][-+]|[\w.])*)"""
    rb"|[\w\x80-\xff]+|[-+*/%&|^<>=!:.](?:(?!/[/*])[-+*/%&|^<>=!:.])*|.",
)
_ENDS_STATEMENT = re.compile(rb"""(?:[\w\x80-\xff)\]}"'`]|\+\+|--)\Z""")
_CONTINUES = set(
    b"case chan const default defer else for func go goto if import interface map package range "
    b"select struct switch type var".split()
)


def accepted(paths: list[Path]) -> Iterator[Path]:
    return (path for path in paths if _gofmt(path) is not None)


def reformatted(paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    """The scrambled text, and what gofmt makes of it."""
    for path in paths:
        scrambled = b"".join(_scrambled(path.read_bytes(), random.Random(path.name)))
        if formatted := _gofmt(source=scrambled):
            yield path, scrambled
            yield path, formatted


def _gofmt(*paths: Path, source: bytes = b"") -> bytes | None:
    result = subprocess.run(["gofmt", *paths], input=source, capture_output=True)
    return None if result.returncode else result.stdout


def _scrambled(source: bytes, chance: random.Random) -> Iterator[bytes]:
    """New gaps and comments between the tokens, and numbers in upper case. With no blank lines
    left between them, gofmt sorts all imports as one group."""
    ends = broken = False
    for token in _TOKEN.finditer(source.removeprefix(b"\xef\xbb\xbf")):
        text = token[0]
        if token["space"] or token["comment"]:
            broken = broken or b"\n" in text
            continue
        if ends and broken:
            yield chance.choice([b"\n", b"\n", b";", b" // note\n"])
        else:
            yield chance.choice([b" ", b"\t ", b" ", b" /* note */ ", b" " if ends else b"\n"])
        yield text.upper().replace(b"I", b"i") if token["number"] else text
        ends = bool(token["number"] or (_ENDS_STATEMENT.search(text) and text not in _CONTINUES))
        broken = False
    yield b"\n"
