"""Finds the excluded files of a change that its implementation newly reaches."""

import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress

from parsimony_core.hooks.language import Language
from parsimony_core.hooks.loading import blamed_on_plugin, lower_source, parser_for
from parsimony_core.measure.figures import MeasuredFile
from parsimony_core.measure.scope.contents import content_of
from parsimony_core.measure.scope.exclusions import Kind
from parsimony_core.measure.scope.mentions import Mentions, defined_names, holds_logic, imported_in
from parsimony_core.measure.scope.references import INDEX_FILES, Referrer, parts_of, stem_of
from parsimony_core.measure.scope.selection import Selection, Touched
from parsimony_core.model.changes import Link
from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.settings import Limits
from parsimony_core.syntax.units import Units


class Reach:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._scope = selection.scope
        self._measured: list[MeasuredFile] = []

    def follow(self, shipped: Sequence[Touched], measured: Sequence[MeasuredFile]) -> list[Touched]:
        """The files that these reach and that now count. Call it again with those."""
        self._measured += measured
        targets = [x for x in self._selection.files if _is_target(x)]
        for link in shipped:
            if isinstance(link.change.new, Link):
                self._by_link(link, targets)
        for file in measured if targets else ():
            # A tool's settings name the tests and the docs that it works on.
            if file.comparison.added and not re.search(r"\.conf(ig)?\.\w+$", file.path):
                self._from(file, [x for x in targets if not x.reached])
        return [x for x in targets if x.reached and self._admit(x)]

    def _admit(self, file: Touched) -> bool:
        """The user's `exclude` is the last word, and data stays data unless it is run."""
        if file.exclusion and file.exclusion.kind is Kind.SETTING:
            return False
        self._selection.read([file])
        if file.read_as and not is_program(file, file.read_as, self._scope.settings.limits):
            file.read_as = None
        if not (file.language or file.read_as) and not self._is_code(file):
            return False
        counts_anew = bool(file.exclusion or file.read_as)
        if counts_anew:
            self._selection.admit(file)
        return counts_anew

    def _by_link(self, link: Touched, targets: list[Touched]) -> None:
        pointed = link.change.new.decode("utf-8", "surrogateescape")
        place = posixpath.normpath(posixpath.join(posixpath.dirname(link.path), pointed))
        for target in targets:
            if f"{target.path}/".startswith(f"{place}/"):
                target.reached = f"{link.path} links to it"
                target.read_as = None if target.language else link.language

    def _from(self, file: MeasuredFile, targets: list[Touched]) -> None:
        mentions = Mentions(file.comparison)
        referrer = Referrer(self._scope, file.path, file.language, mentions.strings)
        offered: dict[Touched, set[str]] = {}
        for target in targets:
            if any(word in mentions.text for word in _last_words(target, file.language)):
                name = posixpath.basename(target.path)
                paths = mentions.paths + [name] * (not target.language and name in mentions.strings)
                for how, found in ("imports it", mentions.imports), ("names it", paths):
                    if not target.reached and any(referrer.means(x, target) for x in found):
                        target.reached = f"{file.path} {how}"
                        target.read_as = None if target.language else file.language
            if not target.reached and mentions.words and referrer.is_kin(target):
                offered[target] = self._usable_names(file, mentions, referrer, target)
        self._selection.read(target for target, names in offered.items() if names)
        for target, names in offered.items():
            nested = stem_of(target.path) in mentions.words
            if names and (used := self._newly_defined(file, target, names, nested)):
                target.reached = f"{file.path} uses its {used}"

    def _usable_names(
        self, file: MeasuredFile, mentions: Mentions, referrer: Referrer, target: Touched
    ) -> set[str]:
        """The names that the file gains and could be taking from the target."""
        sharing, stem = file.language.shared_names, stem_of(target.path)
        is_beside = posixpath.dirname(file.path) == posixpath.dirname(target.path)
        if sharing == "folder" and is_beside:
            return mentions.words
        source = file.change.new.decode("utf-8", "replace")
        words = _last_words(target, file.language)
        references = [x for word in words for x in imported_in(source, word)]
        if any(referrer.means(x, target, any_package=True) for x in references):
            return mentions.words
        if sharing != "project":
            return set()
        # Imports, or a neighbour of that name, may show that another file is meant.
        path = parts_of(target.path)[:-1]
        own = [parts for parts in map(parts_of, references) if parts[-1:] == [stem.lower()]]
        if any(path[-len(parts) :] != parts for parts in own):
            return set()
        if not is_beside and referrer.has_namesake(stem):
            return set()
        if target.exclusion and target.exclusion.kind in (Kind.TEST, Kind.DOCS) and not is_beside:
            return mentions.words & {stem}
        return mentions.words if stem in mentions.words else mentions.names

    def _newly_defined(
        self, file: MeasuredFile, target: Touched, names: set[str], nested: bool
    ) -> str | None:
        """One of the names that only the target defines, and that is new in both files."""
        change = target.change
        names = (names & _words(change.new)) - _words(change.old)
        names = names - _words(file.change.old) if names else names
        for other in self._measured if names else ():
            names -= defined_names(other.comparison.new, nested=True)
        units = _lowered(target, file.language, self._scope.settings.limits) if names else None
        return min(names & defined_names(units, nested), default=None) if units else None

    def _is_code(self, file: Touched) -> bool:
        with suppress(Unmeasured):
            return any(content_of(file.path, file.change.new))
        return True


def is_program(file: Touched, language: Language, limits: Limits) -> bool:
    """Whether a file with no language of its own holds logic in this one."""
    units = _lowered(file, language, limits)
    return bool(units and holds_logic(units))


def _lowered(file: Touched, language: Language, limits: Limits) -> Units | None:
    with suppress(Unmeasured), blamed_on_plugin(language):
        content = content_of(file.path, file.change.new)
        parser = parser_for(content.language or language, content.extension)
        return lower_source(parser, content.code if content.language else file.change.new, limits)
    return None


def _is_target(file: Touched) -> bool:
    """Code that no plugin measures may be run as another language's."""
    is_open = file.exclusion or not file.language
    return bool(is_open and file.change.new_path and not file.reached)


def _last_words(file: Touched, language: Language) -> list[str]:
    """A reference to a file holds its name, or its folder's if that can stand for it."""
    folder, _, name = file.path.lower().rpartition("/")
    by_folder = stem_of(name) in INDEX_FILES or language.shared_names == "folder"
    return parts_of(name)[:1] + parts_of(folder)[-1:] * by_folder


def _words(source: bytes) -> set[str]:
    return set(re.findall(r"[$\w]+", source.decode("utf-8", "replace")))
