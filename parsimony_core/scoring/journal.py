"""The results so far, by a hash of all that they depend on, so that a run can go on."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from parsimony_core.model.records import decode, encode
from parsimony_core.output import write_atomically
from parsimony_core.scoring.jobs import Result

JOURNAL = "journal.txt"


class Journal:
    """A line is `checksum key result`. One that is torn or damaged is passed over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offsets: dict[str, int] = {}

    def __enter__(self) -> Self:
        self._file = self._path.open("a+b")
        self._file.seek(offset := 0)
        for line in self._file:
            if not line.endswith(b"\n"):
                self._file.truncate(offset)
            elif _is_lasting(line) and line[:9] == _checksum(line[9:]):
                self._offsets[line.split(b" ", 3)[1].decode()] = offset
            offset += len(line)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __contains__(self, key: str) -> bool:
        return key in self._offsets

    def __getitem__(self, key: str) -> Result:
        result: Result = decode(self._line(key).split(b" ", 2)[2], Result)
        return result

    def add(self, results: dict[str, Result]) -> None:
        offset = self._file.seek(0, os.SEEK_END)
        for key, result in results.items():
            text = b"%s %s\n" % (key.encode(), encode(result))
            self._offsets[key] = offset
            offset += self._file.write(_checksum(text) + text)
        self._file.flush()

    def tidy(self) -> None:
        """Sort it and drop what does not last, so that it ends the same however it was made."""
        write_atomically(self._path, self._lasting_lines())

    def _lasting_lines(self) -> Iterator[bytes]:
        yield from filter(_is_lasting, map(self._line, sorted(self._offsets)))
        self._file.close()  # Windows does not replace an open file

    def _line(self, key: str) -> bytes:
        self._file.seek(self._offsets[key])
        return self._file.readline()


def _checksum(text: bytes) -> bytes:
    return b"%08x " % zlib.crc32(text)


def _is_lasting(line: bytes) -> bool:
    return line.endswith(b'"lasting":true}\n')
