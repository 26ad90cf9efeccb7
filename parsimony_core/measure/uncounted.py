"""Changed lines of code that ships and that no plugin measures."""

from parsimony_core.syntax.alignment import common_ends, edit_counts


def changed_lines(old: bytes, new: bytes) -> int:
    """The fewest non-blank lines to add and delete. Line ends and trailing spaces are free."""
    if old == new:
        return 0
    before, after = ([*filter(None, map(bytes.rstrip, x.splitlines()))] for x in (old, new))
    head, tail = common_ends(before, after)
    return sum(edit_counts(before[head : len(before) - tail], after[head : len(after) - tail]))
