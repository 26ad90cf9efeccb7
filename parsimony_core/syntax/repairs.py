"""Same-length rewrites that let a grammar read valid code which it rejects."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Range, Tree

from parsimony_core.syntax.table import Rule

_VISIBLE = re.compile(rb"\S|\Z")


def blank(text: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", text)


def underscores(text: bytes) -> bytes:
    return b"_" * len(text)


def reparsed(grammar: Language, source: bytes, *spans: tuple[int, int]) -> Node | None:
    """The first node of these byte ranges, read as a file of their own, or None if they have an
    error. With it a repair's rule can lower what was hidden: the offsets are those of `source`."""
    ranges = [Range((0, 0), (0, 0), *span) for span in spans]
    root = Parser(grammar, included_ranges=ranges).parse(source).root_node
    return None if root.has_error else root.named_child(0)


@dataclass(frozen=True)
class Repair:
    """A rewrite, tried only after a failed parse and kept only if the tree is then clean.

    `find` is a pattern whose first group is rewritten, or a function that gives byte ranges.
    Labels come from the original bytes, so a rewrite inside a name or a literal hides nothing.
    One that does hide something names its `owner`: the types of node that start at the
    rewritten text or hold it directly. A match with no such node is undone. The hidden text
    then joins the owner's `Code.words`, unless `rule` is given to lower the owner instead.
    """

    find: bytes | Callable[[bytes], Iterable[tuple[int, int]]]
    rewrite: Callable[[bytes], bytes] = blank
    _: KW_ONLY
    owner: Collection[str] = ()
    rule: Rule | None = None


class Rewrite(NamedTuple):
    repair: Repair
    start: int
    end: int


Owned = list[tuple[Rewrite, Node]]


def repaired(
    source: bytes, repairs: Sequence[Repair], parse: Callable[[bytes], Tree], clean: bool = True
) -> tuple[Tree, Owned] | None:
    """A clean tree from as few kinds of repair as will do, with the owner of each hidden text.
    If it need not be `clean`, the tree from all of them."""

    def attempt(groups: Iterable[list[Rewrite]]) -> tuple[Tree, Owned] | None:
        wanted = [rewrite for group in groups for rewrite in group]
        while rewrites := _apart(wanted):
            text = _rewritten(source, rewrites)
            tree = parse(text)
            if clean and tree.root_node.has_error:
                break
            owners = [(r, _owner(tree.root_node, text, r)) for r in rewrites if r.repair.owner]
            strays = {rewrite.start for rewrite, node in owners if node is None}
            if not strays:
                return tree, [(rewrite, node) for rewrite, node in owners if node is not None]
            wanted = [r for r in wanted if not (r.repair.owner and r.start in strays)]
        return None

    groups = [group for repair in repairs if (group := _matches(repair, source))]
    best = attempt(groups)
    if len(groups) < 2 or not clean:
        return best
    # A pattern can also match healthy code, and break or bend it: do without each in turn.
    for group in list(groups):
        rest = [other for other in groups if other is not group]
        if result := attempt(rest):
            best, groups = result, rest
    return best or next(filter(None, (attempt([group]) for group in groups)), None)


def _matches(repair: Repair, source: bytes) -> list[Rewrite]:
    if callable(repair.find):
        return [Rewrite(repair, *span) for span in repair.find(source)]
    return [Rewrite(repair, *match.span(1)) for match in re.finditer(repair.find, source)]


def _apart(rewrites: Iterable[Rewrite]) -> list[Rewrite]:
    """Without those that start inside another, where they would turn blanks back into code."""
    kept: list[Rewrite] = []
    for rewrite in sorted(rewrites, key=lambda rewrite: (rewrite.start, -rewrite.end)):
        if not kept or kept[-1].end <= rewrite.start:
            kept.append(rewrite)
    return kept


def _rewritten(source: bytes, rewrites: Iterable[Rewrite]) -> bytes:
    text = bytearray(source)
    for repair, start, end in rewrites:
        replacement = repair.rewrite(source[start:end])
        if len(replacement) != end - start:
            raise ValueError(f"the repair for {repair.find!r} changes the length of the text")
        text[start:end] = replacement
    return bytes(text)


def _owner(root: Node, text: bytes, rewrite: Rewrite) -> Node | None:
    at = next(_VISIBLE.finditer(text, rewrite.start)).start()
    node = root.descendant_for_byte_range(at, at + 1)
    while node is not None and not (node.is_named and node.type in rewrite.repair.owner):
        node = node.parent if node.start_byte >= rewrite.start else None
    if node is None and at >= rewrite.end:
        # Blanked text may also stand before a comment inside its owner.
        node = root.descendant_for_byte_range(rewrite.start, rewrite.end)
        return node if node and node.type in rewrite.repair.owner else None
    return node
