"""Git's binary patches, which it also writes for source files that attributes mark as binary."""

import zlib
from base64 import b85decode
from collections.abc import Iterator

from parsimony_core.patches.hunks import Mismatch
from parsimony_core.patches.text import Effort

_COST = 20  # of a byte unpacked, against a byte searched: this bounds memory too


def apply_binary(block: bytes, old: bytes, effort: Effort) -> bytes:
    if not block:
        raise Mismatch("the patch says that the file differs, but not how")
    try:
        header, *lines = block.partition(b"\n\r\n")[0].splitlines()
        kind, size = header.split()
        effort.spend(_COST * abs(int(size)))
        # A line's first letter gives its length: A to Z for 1 to 26, a to z for 27 to 52.
        packed = (b85decode(line[1:])[: line[0] - (64 if line[0] < 97 else 70)] for line in lines)
        data = zlib.decompressobj().decompress(b"".join(packed), abs(int(size)) + 1)
        if len(data) == int(size):
            return data if kind == b"literal" else _apply_delta(iter(data), old, effort)
    except (ValueError, IndexError, StopIteration, zlib.error):
        pass
    raise Mismatch("the binary patch is damaged, or for another file")


def _apply_delta(delta: Iterator[int], old: bytes, effort: Effort) -> bytes:
    old_size, new_size, new = _size(delta), _size(delta), bytearray()
    effort.spend(_COST * new_size)
    for code in delta:
        if code & 0x80:  # a copy; the low bits say which bytes of its start and length follow
            fields = sum([next(delta) << 8 * bit for bit in range(7) if code >> bit & 1])
            start = fields & 0xFFFFFFFF
            new += old[start : start + (fields >> 32 or 0x10000)]
        else:
            new.extend([next(delta) for _ in range(code)])
        if len(new) > new_size:
            break
    if (old_size, new_size) != (len(old), len(new)):
        raise ValueError
    return bytes(new)


def _size(delta: Iterator[int]) -> int:
    size = 0
    for shift in range(0, 64, 7):
        byte = next(delta)
        size |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return size
