"""The files in a folder, a tar or a zip archive, one at a time. Nothing is unpacked to disk."""

import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from parsimony_core.model.changes import Link
from parsimony_core.model.errors import Unmeasured
from parsimony_core.sources.folders import walk

Files = dict[str, Callable[[], bytes]]
"""A way to read each file, by its path. Reading them in order is the quickest."""

_DAMAGE = (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_UNSUPPORTED = (RuntimeError, KeyError)  # a password or a rare method; a hard link to nothing


@contextmanager
def open_snapshot(path: Path, most: int, most_expanded: Callable[[int], int]) -> Iterator[Files]:
    """A file is read up to one byte past `most`. `most_expanded` says how far an archive of some
    size may expand. Raises `Unmeasured`, with no path in its text."""
    try:
        with ExitStack() as stack:
            limit = most_expanded(path.stat().st_size)
            if path.is_dir():
                files: Files = {x: partial(_from_folder, path / x, most) for x in walk(path)}
            elif path.suffix == ".zip" or not tarfile.is_tarfile(path):
                files = _zip_files(stack.enter_context(zipfile.ZipFile(path)), most, limit)
            else:
                files = _tar_files(stack.enter_context(tarfile.open(path)), most, limit)
            yield {inside: read for name, read in files.items() if (inside := _inside(name))}
    except (*_DAMAGE, *_UNSUPPORTED) as error:
        why = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise Unmeasured("source_error", f"{path.name} cannot be read: {why}") from None


def _inside(name: str) -> str | None:
    """The tidy path, or None for what git or an archiver keeps beside the files."""
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if ".." in parts or name.startswith("/"):
        raise Unmeasured("apply_error", f"{name[:200]}: not a path inside the repository")
    beside = {".git", "__MACOSX"}.intersection(parts) or name.rpartition("/")[2].startswith("._")
    return None if beside else "/".join(parts)


def _check_size(unpacked: int, limit: int) -> None:
    if unpacked > limit:
        reason = f"the archive expands past {limit:,} bytes; if you trust it, give it unpacked"
        raise Unmeasured("too_large", reason)


def _start(stream: IO[bytes] | None, most: int) -> bytes:
    if stream is None:
        return b""
    with stream:
        return stream.read(most + 1)


def _from_folder(file: Path, most: int) -> bytes:
    if file.is_symlink():
        return Link(os.fsencode(file.readlink()))
    return _start(file.open("rb") if file.is_file() else None, most)


def _tar_files(archive: tarfile.TarFile, most: int, limit: int) -> Files:
    def read(member: tarfile.TarInfo) -> bytes:
        if member.issym():
            return Link(os.fsencode(member.linkname))
        return _start(archive.extractfile(member), most)

    files: Files = {}
    for member in archive:
        _check_size(member.offset_data + member.size, limit)
        if member.isfile() or member.issym() or member.islnk():
            files[member.name] = partial(read, member)
    return files


def _zip_files(archive: zipfile.ZipFile, most: int, limit: int) -> Files:
    def read(member: zipfile.ZipInfo) -> bytes:
        data = _start(archive.open(member), most)
        return Link(data) if stat.S_ISLNK(member.external_attr >> 16) else data

    _check_size(sum(member.file_size for member in archive.infolist()), limit)
    return {x.filename: partial(read, x) for x in archive.infolist() if not x.is_dir()}
