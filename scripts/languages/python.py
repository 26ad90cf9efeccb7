"""Python's judge for check_language.py is the running interpreter's `ast`."""

import ast
import io
import random
import tokenize
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from parsimony_python.oracle import AstOracle


def accepted(paths: list[Path]) -> Iterator[Path]:
    return (path for path in paths if AstOracle()(path.read_bytes()) is not None)


def reformatted(paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    """What `ast.unparse` makes of each file, and that text with its lines broken at random."""
    for path in paths:
        try:
            text = ast.unparse(ast.parse(path.read_bytes())) + "\n"
        except (ValueError, RecursionError):
            continue
        for styled in (text, "".join(scrambled(text, random.Random(path.name)))):
            if AstOracle()(source := styled.encode(errors="replace")) is not None:
                yield path, source


def scrambled(text: str, chance: random.Random) -> Iterator[str]:
    """The same tokens, with comments, breaks and continuations at any indentation between them."""
    line_starts = [*accumulate(map(len, io.StringIO(text)), initial=0)]
    done, depth, in_f_string, opens_line = 0, 0, 0, True
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        row, column = token.start
        kind, start = tokenize.tok_name[token.type], line_starts[row - 1] + column
        if not in_f_string and token.string.strip() and chance.random() < 0.2:
            indent = " " * chance.randrange(12)
            gaps = [" # note\n", "\n", "\\\n"] if depth else ["\\\n", " "]
            if opens_line:
                yield text[done : start - column] + indent + chance.choice(["# note\n", "\n"])
                done = start - column
            else:
                yield text[done:start] + chance.choice(gaps) + indent
                done = start
        in_f_string += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
        opens_line = kind in ("NEWLINE", "NL", "INDENT", "DEDENT")
    yield text[done:]
