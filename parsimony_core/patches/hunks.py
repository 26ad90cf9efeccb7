"""A hunk as it is written, and the ways to read it when its header miscounts."""

import re
from itertools import pairwise
from typing import NamedTuple

MOST_BLANKS_LOST = 3  # as many as GNU patch puts back
_BARE_LINE = re.compile(rb"\n(?=[\t\r\n])")  # context that lost its leading space
_ADDED, _REMOVED = b"+-"


class Mismatch(Exception):
    """The patch does not apply in the way that is being tried."""


class Edit(NamedTuple):
    """Old and new lines. The first `lead` and the last `trail` of both are context."""

    hunk: "Hunk"
    old: list[bytes]
    new: list[bytes]
    lead: int
    trail: int


class Hunk(NamedTuple):
    """`body` is every line after the header that could belong to it, whatever the counts say.
    `interrupted` says that more changes follow a line that could not."""

    number: int
    old_start: int
    old_count: int
    new_start: int
    new_count: int
    body: bytes
    interrupted: bool = False
    ends_patch: bool = False

    def fault(self, what: str) -> Mismatch:
        return Mismatch(f"hunk {self.number} (line {self.old_start}) {what}")

    def lacking(self, body: bytes) -> tuple[int, int]:
        """How many more old and new lines the header claims than `body` has."""
        body = b"\n" + body
        lines = body.count(b"\n") - 1 - body.count(b"\n\\")
        old, new = lines - body.count(b"\n+"), lines - body.count(b"\n-")
        return self.old_count - old, self.new_count - new

    def as_counted(self, last: bool, padded: bool = False) -> Edit:
        """The lines that the header counts. After a file's `last` hunk the rest is ignored. If
        `padded`, a few lines missing at the end of the patch are taken to be blank."""
        old, new = self.lacking(self.body)
        if old == new == 0:
            return self._edit(self.body)
        if padded and self.ends_patch and 0 < old == new <= MOST_BLANKS_LOST:
            return self._edit(self.body + b" \n" * old)
        old, new, size = self.old_count, self.new_count, 0
        for line in self.body.split(b"\n")[:-1] if last else ():
            if line[:1] != b"\\":
                if old == new == 0:
                    return self._edit(self.body[:size])
                old -= line[:1] != b"+"
                new -= line[:1] != b"-"
            size += len(line) + 1
        raise self.fault("does not have the lines that its header counts")

    def recounted(self) -> list[Edit]:
        """Every line, with lost blank context put back, and without it."""
        if self.lacking(self.body) == (0, 0):
            return [self._edit(self.body)]
        if self.interrupted:
            raise self.fault("is cut short by a line that starts with none of ' ', '+' and '-'")
        body = self.body[: self.body.find(b"\n", len(self.body.rstrip(b"\r\n"))) + 1]
        old, new = self.lacking(body)
        blanks = [old, 0] if 0 < old == new < 100 else [0]
        return [self._edit(body + b" \n" * count) for count in blanks]

    def _edit(self, body: bytes) -> Edit:
        lines = _BARE_LINE.sub(b"\n ", b"\n" + body).split(b"\n")[1:-1]
        lines = (
            _join_markers(lines) if b"\n\\" in b"\n" + body else [line + b"\n" for line in lines]
        )
        marks = bytes([line[0] for line in lines])
        lead, trail = (len(marks) - len(rest) for rest in (marks.lstrip(b" "), marks.rstrip(b" ")))
        if lead == len(marks):
            raise self.fault("changes nothing")
        old = [line[1:] for line in lines if line[0] != _ADDED]
        new = [line[1:] for line in lines if line[0] != _REMOVED]
        return Edit(self, old, new, lead, trail)


def _join_markers(lines: list[bytes]) -> list[bytes]:
    """Each line with its newline, unless "No newline at end of file" follows."""
    pairs = pairwise([*lines, b""])
    return [line + b"\n" * (after[:1] != b"\\") for line, after in pairs if line[:1] != b"\\"]
