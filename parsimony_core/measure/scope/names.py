"""Reach by name: the implementation starts to use what the change defines in an excluded file."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.measure.scope.exclusions import Kind
from parsimony_core.measure.scope.mentions import (
    Mentions,
    defined_names,
    imported_in,
    text_of,
    words_in,
)
from parsimony_core.measure.scope.references import Referrer, parts_of, stem_of
from parsimony_core.measure.scope.selection import Selection, Touched


class NewNames:
    """A file is read only if its names are in view, and parsed only if its text has one."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self.measured: list[MeasuredFile] = []
        self._new_words = cache(_new_words)
        self._own_names = cache(_own_names)

    def taken_by(
        self, file: MeasuredFile, mentions: Mentions, referrer: Referrer, targets: list[Touched]
    ) -> Iterator[tuple[Touched, str]]:
        if not (targets and mentions.words):
            return
        source = file.change.new.decode("utf-8", "replace").lower()
        imports = cache(lambda word: imported_in(source, word))
        in_view = {}
        for target in targets:
            references = [x for word in referrer.last_words(target) for x in imports(word)]
            if names := _in_view(file, mentions, referrer, target, references):
                in_view[target] = names
        self._selection.read(in_view)
        for target, names in in_view.items():
            names = names & self._new_words(target)
            for other in self.measured if names else ():
                names -= self._own_names(other)
            limits = self._selection.scope.settings.limits
            if names and (units := target.lowered(file.language, limits)):
                names &= defined_names(units, nested=stem_of(target.path) in mentions.words)
                yield from ((target, name) for name in sorted(names)[:1])


def _new_words(file: Touched) -> set[str]:
    return words_in(file.change.new) - words_in(file.change.old)


def _own_names(file: MeasuredFile) -> set[str]:
    """Those that it defines or binds, and those that it had, unless it only now calls them."""
    sides = file.change.old, file.change.new
    before, after = (words_in(b" ".join(re.findall(rb"\b(\w+)\(", side))) for side in sides)
    had = words_in(file.change.old) - (after - before)
    labels = file.comparison.new.labels
    bound = {
        text_of(label)
        for previous, label in pairwise(labels)
        if label.startswith(("arg:", "Parameter:"))
        or (label.startswith("Name:") and re.match("(?:Ann)?Assign|Declare", previous))
    }
    return had | bound | defined_names(file.comparison.new, nested=True)


def _in_view(
    file: MeasuredFile,
    mentions: Mentions,
    referrer: Referrer,
    target: Touched,
    references: list[str],
) -> set[str]:
    """The names that the file gains and could be taking from the target. `references` are its
    imports that might mean the target."""
    if any(referrer.means(x, target, any_package=True) for x in references):
        return mentions.words
    if not (sharing := file.language.shared_names):
        return set()
    is_beside = posixpath.dirname(file.path) == posixpath.dirname(target.path)
    if sharing == "folder":
        return mentions.words if is_beside else set()
    stem = stem_of(target.path)
    if target.exclusion and target.exclusion.kind in (Kind.TEST, Kind.DOCS) and not is_beside:
        names = mentions.words & {stem}
    else:
        names = mentions.words if stem in mentions.words else mentions.names
    # An import, or a neighbour of that name, may show that another file is meant.
    path = parts_of(target.path)[:-1] if names else []
    own = (parts for parts in map(parts_of, references) if parts[-1:] == [stem.lower()])
    if not names or any(path[-len(parts) :] != parts for parts in own):
        return set()
    return names if is_beside or not referrer.has_namesake(stem) else set()
