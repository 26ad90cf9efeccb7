"""Makes a file's bytes safe to parse: its encoding, its line ends and its depth."""

import re

from parsimony_core.syntax import Invalid

_COOKIE = re.compile(rb"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_SAFE_DEPTH = 500  # the grammar's scanner overruns a buffer at 511 levels of indentation


def prepare(source: bytes, nesting: int) -> bytes:
    """The source in UTF-8 with LF line ends."""
    if (at := source.find(b"\0")) >= 0:
        raise Invalid(at, "a NUL byte")
    source = _recoded(source.replace(b"\r", b"\n"))
    _check_depth(source, min(nesting, _SAFE_DEPTH))
    return source


def _recoded(source: bytes) -> bytes:
    if not (cookie := _COOKIE.match(source)):
        return source
    encoding = cookie[1].decode().lower().replace("_", "-")
    if (encoding + "-").startswith("utf-8-"):
        return source
    if (encoding + "-").startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")):
        encoding = "latin-1"
    try:
        return source.decode(encoding).encode()
    except (LookupError, ValueError) as error:
        reason = f"the file is not in its declared encoding, {encoding}"
        raise Invalid(getattr(error, "start", cookie.start(1)), reason) from None


def _check_depth(source: bytes, limit: int) -> None:
    """Each level is wider than the last, so only a file with a very wide indent needs counting."""
    if not re.search(rb"\n[ \t\f\\]{%d}" % min(limit, _SAFE_DEPTH // 8), source) and not (
        b"\\\n\\" in source or b" \\\n" in source or b"\t\\\n" in source
    ):
        return
