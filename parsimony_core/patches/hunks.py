"""A hunk as it is written, and the ways to read it when its header miscounts."""

from typing import NamedTuple

MOST_BLANKS_LOST = 3  # as many as GNU patch puts back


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

    def fault(self, what: str) -> Mismatch:
        return Mismatch(f"hunk {self.number} (line {self.old_start}) {what}")

    def lacking(self, body: bytes) -> tuple[int, int]:
        """How many more old and new lines the header claims than `body` has."""
        body = b"\n" + body
        lines = body.count(b"\n") - 1 - body.count(b"\n\\")
        old, new = lines - body.count(b"\n+"), lines - body.count(b"\n-")
        return self.old_count - old, self.new_count - new

    def as_counted(self, last: bool, padded: bool = False) -> Edit:
        """The lines that the header counts. After a file's last hunk the rest is ignored."""
        lines = self.body.split(b"\n")[:-1]
        old, new = self.old_count, self.new_count
        for index, line in enumerate(lines):
            if line[:1] == b"\\":
                continue
            if old == new == 0 and last:
                return self._edit(lines[:index])
            old -= line[:1] != b"+"
            new -= line[:1] != b"-"
        if old == new and 0 <= old <= MOST_BLANKS_LOST * padded and not (old and self.interrupted):
            return self._edit(lines + [b" "] * old)
        raise self.fault("does not have the lines that its header counts")

    def recounted(self) -> list[Edit]:
        """Every line, with lost blank context put back, and without it."""
        if self.lacking(self.body) == (0, 0):
            return [self._edit(self.body.split(b"\n")[:-1])]
        if self.interrupted:
            raise self.fault("is cut short by a line that starts with none of ' ', '+' and '-'")
        lines = self.body.split(b"\n")[:-1]
        while lines and lines[-1] in (b"", b"\r"):
            lines.pop()
        old, new = self.lacking(b"\n".join([*lines, b""]))
        blanks = [old, 0] if 0 < old == new < 100 else [0]
        return [self._edit(lines + [b" "] * count) for count in blanks]

    def _edit(self, lines: list[bytes]) -> Edit:
        old: list[bytes] = []
        new: list[bytes] = []
        sides: tuple[list[bytes], ...] = ()
        lead, trail = None, 0
        for line in lines:
            mark = line[:1]
            if mark == b"\\":  # "\ No newline at end of file"
                for side in sides:
                    side[-1] = side[-1][:-1]
                sides = ()
            elif mark == b"+" or mark == b"-":
                lead, trail = trail if lead is None else lead, 0
                sides = (new,) if mark == b"+" else (old,)
                sides[0].append(line[1:] + b"\n")
            else:
                text = (line[1:] if mark == b" " else line) + b"\n"
                old.append(text)
                new.append(text)
                sides, trail = (old, new), trail + 1
        if lead is None:
            raise self.fault("changes nothing")
        return Edit(self, old, new, lead, trail)
