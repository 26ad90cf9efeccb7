"""Text as LaTeX source that prints it, and can do nothing else."""

import re

_SPELT = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': "''",  # some babel languages make it a command
    "-": "-{}",  # or two would print as one dash
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # arguments, after a row's \\
}
_SPECIAL = re.compile(r"""[\\^~<>|`"#$%&_{}\[\]*]|-(?=-)""")
_MINUS = re.compile(r"(?<![^\s(])-(?=\d)")


def escape(text: str) -> str:
    return _MINUS.sub("$-$", _SPECIAL.sub(lambda match: _SPELT[match[0]], text))
