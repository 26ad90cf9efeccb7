"""Cuts a file down to the parts whose validity an edit can have changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from tree_sitter import Node

from parsimony_core.syntax import Span

_HOLDERS = ("_statement", "_definition", "_clause", "block")
_START, _END = attrgetter("start_byte"), attrgetter("end_byte")


def outline(root: Node, source: bytes, spans: Sequence[Span]) -> bytes:
    """The source with `pass` for each run of statements that no span touches. The headers round
    the changes stay, and so does the indentation of each line that could now be out of place."""
    runs: list[Span] = []
    pending = [root]
    while pending:
        node = pending.pop()
        children = node.named_children
        if node.type in ("module", "block") and not _holds_cases(children):
            touched = sorted(_touched(children, spans))
            for before, after in zip([-1, *touched], [*touched, len(children)], strict=True):
                runs += _run(children, before + 1, after - 1, source)
            children = [children[index] for index in touched]
        pending += [child for child in children if child.type.endswith(_HOLDERS)]
    kept, at = [], 0
    for start, end in sorted(runs):
        kept.append(source[at:start])
        at = end
    return b"pass".join([*kept, source[at:]])


def _holds_cases(children: list[Node]) -> bool:
    return next((x.type == "case_clause" for x in children if not x.is_extra), False)


def _touched(children: list[Node], spans: Sequence[Span]) -> set[int]:
    found: set[int] = set()
    for start, end in spans:
        first = bisect_right(children, start, key=_END)
        found.update(range(first, bisect_left(children, end, key=_START)))
    return found


def _run(children: list[Node], first: int, last: int, source: bytes) -> list[Span]:
    """The range of these statements, from the first that opens a line."""
    while first <= last and (children[first].is_extra or not _opens_line(children[first], source)):
        first += 1
    while first <= last and children[last].is_extra:
        last -= 1
    return [(children[first].start_byte, children[last].end_byte)] if first <= last else []


def _opens_line(node: Node, source: bytes) -> bool:
    start = node.start_byte
    return not source[source.rfind(b"\n", 0, start) + 1 : start].strip()
