"""Changed files to a measurement. Every command and function measures through here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field

from msgspec.structs import replace

from parsimony_core.hooks.language import Language
from parsimony_core.hooks.loading import blamed_on_plugin, parser_for, rules_of
from parsimony_core.hooks.registry import family_of, language_of
from parsimony_core.measure.comparison import FileComparison, compare
from parsimony_core.measure.figures import MeasuredFile, figures
from parsimony_core.measure.flags.code import code_flags
from parsimony_core.measure.scope import TEST, Scope
from parsimony_core.measure.sides import SideCache
from parsimony_core.measure.tokens import count_tokens
from parsimony_core.model.changes import FileChange, Link
from parsimony_core.model.errors import Unmeasured
from parsimony_core.model.measurement import Counts, FileResult, Flag, Measurement, total, worst
from parsimony_core.model.settings import DEFAULTS, Settings

CACHE_BYTES = 4_000_000

_Counted = tuple[FileChange, Language, FileResult]


@dataclass
class Analysis:
    """A measurement, with the comparisons behind it."""

    measurement: Measurement
    files: list[MeasuredFile] = field(default_factory=list)


class Measurer:
    """`benchmark` adds the rules for files that an attempt leaves at the root. `chain` keeps
    each result as the base of a later change. `whole` lowers all of both sides."""

    def __init__(
        self,
        settings: Settings = DEFAULTS,
        *,
        benchmark: bool = False,
        chain: bool = False,
        whole: bool = False,
        cache_bytes: int = CACHE_BYTES,
    ) -> None:
        self.settings = settings
        self.scope = Scope(settings)
        self._benchmark, self._chain, self._whole = benchmark, chain, whole
        self._bases = SideCache(settings.limits, cache_bytes)

    def unscoped(self) -> "Measurer":
        """For a file that the user names, which is always measured. The cache is shared."""
        twin = copy(self)
        twin.scope = Scope(replace(self.settings, scope=False))
        return twin

    def measure(self, changes: Iterable[FileChange]) -> Measurement:
        return self.analyse(changes).measurement

    def analyse_patch(self, patch: str, read: Callable[[str], bytes | None]) -> Analysis:
        from parsimony_core.patches import apply_patch

        try:
            self.settings.limits.check_patch(patch)
            changes, applied = apply_patch(patch, read, self.scope.matters)
        except Unmeasured as refusal:
            return Analysis(Measurement(status=refusal.status, reason=refusal.reason))
        analysis = self.analyse(changes)
        analysis.measurement.applied = applied
        return analysis

    def analyse(self, changes: Iterable[FileChange]) -> Analysis:
        result = Measurement(status="no_patch", reason="nothing changed")
        analysis = Analysis(result)
        parts: dict[str, list[Counts]] = defaultdict(list)
        counted: list[_Counted] = []
        for change in sorted(self._across_the_line(changes, result.flags), key=lambda x: x.path):
            language = language_of(change.path)
            file = FileResult(path=change.path, status="measured")
            file.old_path = change.old_path if change.old_path != change.path else None
            file.language = language.name if language else None
            result.files.append(file)
            try:
                language = self.scope.language(change.path, change.old)
                self._check_root(change, language, result.flags)
                counted.append((change, language, file))
                with blamed_on_plugin(language):
                    comparison = self._compare(change, language)
                analysis.files.append(MeasuredFile(change, language, comparison, file))
            except Unmeasured as refusal:
                file.status, file.reason = refusal.status, refusal.reason
                if language and (counts := self._unmeasured(change, language, refusal)):
                    parts[language.name].append(counts)
        families: dict[str, list[MeasuredFile]] = defaultdict(list)
        for measured in analysis.files:
            families[family_of(measured.language.name)].append(measured)
        for files in families.values():
            for name, counts in _family_figures(files, analysis):
                parts[name].append(counts)
        if self.settings.count_tests:
            for counts in (
                x for found in parts.values() for x in found if x.status != "out_of_scope"
            ):
                counts.test_units_added = counts.test_units_deleted = 0
        result.languages = {name: total(parts[name]) for name in sorted(parts)}
        _add_estimates(result, counted)
        if result.files:
            decisive = worst(result.languages.values())
            result.status, result.reason = decisive.status, decisive.reason
        return analysis

    def _across_the_line(
        self, changes: Iterable[FileChange], flags: list[Flag]
    ) -> Iterator[FileChange]:
        """A rename is an edit only within scope, and within one family of languages."""
        for change in changes:
            old, new = change.old_path, change.new_path
            if old is None or new is None or old == new:
                yield change
            elif self.scope.exclusion(old):
                yield (
                    change if self.scope.exclusion(new) else FileChange(None, new, b"", *change[3:])
                )
            elif self.scope.exclusion(new):
                reason = f"{old} was renamed out of scope, which earns no credit for deletion"
                flags.append(Flag("left-scope", new, 1, reason))
                yield change
            elif _family(old) != _family(new):
                yield FileChange(old, None, change.old)
                yield FileChange(None, new, b"", change.new)
            else:
                yield change

    def _check_root(self, change: FileChange, language: Language, flags: list[Flag]) -> None:
        if self._benchmark and change.old_path is None and "/" not in change.path:
            if language.root_scripts and self.settings.scope:
                raise Unmeasured("out_of_scope", "a scratch script added at the repository's root")
            note = "a new file at the repository's root counts, but may be a scratch script"
            flags.append(Flag("new-root-file", change.path, 1, note))

    def _compare(self, change: FileChange, language: Language) -> FileComparison:
        if change.note:
            raise Unmeasured("source_error", change.note)
        old, new = (b"" if isinstance(x, Link) else x for x in (change.old, change.new))
        if old == new:
            old = new = b""
        old_path = change.old_path or change.path
        old_parser = parser_for(language_of(old_path) or language, old_path)
        parser = parser_for(language, change.path)
        try:
            base = self._bases.get(old_parser, old)
        except Unmeasured as refusal:
            raise Unmeasured(refusal.status, f"before the change, {refusal}") from None
        comparison = compare(base, new, self._whole, parser)
        if self._chain:
            self._bases.put(parser, new, comparison.after)
        return comparison

    def _unmeasured(self, change: FileChange, language: Language, why: Unmeasured) -> Counts | None:
        """What a file with no counts adds to its language: a fault, or its units as a test."""
        if why.status != "out_of_scope":
            return Counts(status=why.status, reason=f"{change.path}: {why}")
        if not (self.settings.count_tests and why.reason.startswith(TEST)):
            return None
        counts = Counts(status="out_of_scope")
        with suppress(Unmeasured), blamed_on_plugin(language):
            tests = self._compare(change, language)
            counts.test_units_added, counts.test_units_deleted = tests.added, tests.deleted
        return counts


def _family(path: str) -> str | None:
    language = language_of(path)
    return family_of(language.name) if language else None


def _family_figures(files: list[MeasuredFile], analysis: Analysis) -> list[tuple[str, Counts]]:
    """Each file's language and figures. Flags and moves span the files, so they fail together."""
    try:
        with blamed_on_plugin(files[0].language):
            flags, counts = [*code_flags(files)], figures(files)
        analysis.measurement.flags += flags
    except Unmeasured as why:
        for file in files:
            analysis.files.remove(file)
            file.result.status, file.result.reason = why.status, why.reason
            file.result.units_added = file.result.units_deleted = None
        counts = [Counts(status=why.status, reason=f"{x.path}: {why}") for x in files]
    return [(file.language.name, x) for file, x in zip(files, counts, strict=True)]


def _add_estimates(result: Measurement, counted: Sequence[_Counted]) -> None:
    """Where a file does not parse, its whole family of languages gets a lexical estimate."""
    broken = {family_of(name) for name, x in result.languages.items() if x.status == "parse_error"}
    for change, language, file in counted:
        if family_of(language.name) in broken:
            rules, counts = rules_of(language), result.languages[language.name]
            file.net_tokens = count_tokens(change.new, rules) - count_tokens(change.old, rules)
            counts.net_tokens = (counts.net_tokens or 0) + file.net_tokens
