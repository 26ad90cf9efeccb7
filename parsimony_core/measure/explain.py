"""Which units were counted, line by line, so that a doubted figure can be checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec
from tree_sitter import Node

from parsimony_core.measure.comparison import FileComparison
from parsimony_core.measure.sides import Side
from parsimony_core.model.errors import ParsimonyError
from parsimony_core.syntax.alignment import edit_script


class Line(msgspec.Struct):
    """`change` is "added" (a line of the new file), "deleted" (of the old), or None."""

    line: int
    change: str | None
    units: list[str]
    source: str


def explain_units(
    base: Side, indices: Iterable[int] | None = None, change: str | None = None
) -> list[Line]:
    units = base.units
    by_line: dict[int, list[str]] = defaultdict(list)
    for index in range(len(units.labels)) if indices is None else indices:
        by_line[units.lines[index]].append(units.labels[index])
    # A language may recode or pad the text, keeping its lines; show it as written if it is UTF-8.
    text = base.written.decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n")
    if len(text) < units.source.count(b"\n") or any("\ufffd" in line for line in text):
        text = units.source.decode("utf-8", "replace").split("\n")
    return [Line(line, change, by_line[line], text[line - 1]) for line in sorted(by_line)]


def explain_change(comparison: FileComparison) -> list[Line]:
    old, new = comparison.base, comparison.after
    try:
        added, deleted = edit_script(old.units.labels, new.units.labels)
    except MemoryError:
        raise ParsimonyError("a change is too large to explain; leave out --explain") from None
    return explain_units(old, deleted, "deleted") + explain_units(new, added, "added")


def raw_tree(base: Side) -> Iterator[tuple[int, str]]:
    """The grammar's tree, as each node's line and its indented field and type."""
    pending: list[tuple[Node, str | None, int]] = (
        [(base.parsed.tree.root_node, None, 0)] if base.parsed else []
    )
    while pending:
        node, field, depth = pending.pop()
        kind = node.type if node.is_named else f'"{node.type}"'
        yield (
            node.start_point.row + 1,
            "  " * min(depth, 60) + (f"{field}: " if field else "") + kind,
        )
        children = enumerate(node.children)
        pending += [(x, node.field_name_for_child(at), depth + 1) for at, x in children][::-1]
