"""Bytes to text: compression, encodings, and files that only stand in for others."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, TextIO

from parsimony_core.model.errors import ParsimonyError

WINDOWS = "parsimony-windows-1252"
"""An error handler for text that a Windows program saved in its own code page."""

# A compressed file may expand to the larger of these.
_EXPANDED_BYTES = 200_000_000
_EXPANDED_TIMES = 50
_MOST_DEFLATE = 1032  # times; the format can do no better

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"version https://git-lfs": "a Git LFS pointer, not the data; run `git lfs pull` beside it",
    b"PK\x03\x04": "a workbook or a zip archive; save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a workbook; save it as CSV",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it",
    b"\xfd7zXZ": "compressed with xz; unpack it",
}


def _as_windows(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(WINDOWS, _as_windows)


def _encoding(head: bytes) -> str | None:
    """The wide encoding that these first bytes show, by a mark or by their zeros."""
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def most_expanded(size: int) -> int:
    """How far compressed input of this size may expand."""
    return max(_EXPANDED_BYTES, _EXPANDED_TIMES * size)


@lru_cache(maxsize=64)  # several readers look at one file; the date tells if it is another
def _check_expansion(path: Path, size: int, _date: int) -> None:
    left = most = most_expanded(size)
    if size * _MOST_DEFLATE <= most:
        return
    with gzip.open(path) as file:
        while left >= 0 and (chunk := file.read(1 << 20)):
            left -= len(chunk)
    if left < 0:
        raise ParsimonyError(
            f"{path} expands past the limit for compressed input ({_EXPANDED_BYTES:,} bytes, or "
            f"{_EXPANDED_TIMES} times its size); if you trust it, unpack it"
        )


@contextmanager
def open_text(path: Path, errors: str) -> Iterator[TextIO]:
    """Lines end only at CR and LF, and keep their endings."""
    try:
        with ExitStack() as stack:
            file: Any = stack.enter_context(path.open("rb"))
            if file.peek(2).startswith(b"\x1f\x8b"):
                status = os.fstat(file.fileno())
                _check_expansion(path, status.st_size, status.st_mtime_ns)
                file = stack.enter_context(gzip.open(file))
            head = file.peek(64)
            for opening, what in _NOT_TEXT.items():
                if head.removeprefix(codecs.BOM_UTF8).startswith(opening):
                    raise ParsimonyError(f"{path} is {what}")
            wide = _encoding(head)
            errors = "strict" if wide else errors
            yield stack.enter_context(io.TextIOWrapper(file, wide or "utf-8-sig", errors, ""))
    except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeError) as error:
        raise ParsimonyError(f"{path} is damaged or cut short ({error}); copy it again") from None
    except OSError as error:
        raise ParsimonyError(f"cannot read {path}: {error.strerror}; check the path") from None


def read_text(path: Path) -> str:
    """A file in UTF-8, -16 or -32, gzipped or not, with its newlines untouched. Bytes that are
    not UTF-8 survive by `surrogateescape`."""
    with open_text(path, "surrogateescape") as file:
        return file.read()


def plain_name(path: Path) -> str:
    """The file's name without `.gz`."""
    return path.name.removesuffix(".gz")


def is_repeat(name: str) -> bool:
    """Whether a name, such as `run-2` or a date, only numbers a repeat."""
    words = "run|attempt|try|seed|trial|repeat|sample|rollout|result|pass|r"
    return bool(re.fullmatch(rf"(({words})?[_.-]?\d[\d_.TZ-]*)?", name))


def natural_order(path: PurePath) -> str:
    """A sort key that puts `run-2` before `run-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path))


def files_in(folder: Path) -> list[Path]:
    """Every file below a folder that is not hidden, in order. A linked folder is entered once."""
    found: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        base = Path(parent)
        found += (base / name for name in sorted(names) if not name.startswith((".", "~$")))
    return found
