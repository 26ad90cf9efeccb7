"""Changed files to a measurement. Every command and function measures through here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field

from msgspec.structs import replace

from parsimony_core.changes import FileChange, Link
from parsimony_core.errors import Unmeasured, warn_once
from parsimony_core.language import Language
from parsimony_core.measure.base import BaseCache
from parsimony_core.measure.comparison import Comparison, compare
from parsimony_core.measure.flags import MeasuredFile, code_flags
from parsimony_core.measure.moves import moved_units
from parsimony_core.measure.scope import GENERATED_REASON, TEST, Scope
from parsimony_core.measure.tokens import count_tokens
from parsimony_core.measurement import Counts, FileResult, Flag, Measurement, total, worst
from parsimony_core.registry import family_of, language_of, providers
from parsimony_core.settings import DEFAULTS, Settings
from parsimony_core.syntax.loading import parser_for, rules_of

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
        self._bases = BaseCache(settings.limits, cache_bytes)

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
                with blamed_on_plugin(language):
                    self._check_scope(change, language, result.flags)
                    assert language
                    counted.append((change, language, file))
                    comparison = self._compare(change, language)
                analysis.files.append(MeasuredFile(change, language, comparison))
                file.units_added, file.units_deleted = comparison.added, comparison.deleted
            except Unmeasured as refusal:
                file.status, file.reason = refusal.status, refusal.reason
                if language and (counts := self._unmeasured(change, language, refusal)):
                    parts[language.name].append(counts)
        for name, counts in _measured(analysis):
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

    def _check_scope(
        self, change: FileChange, language: Language | None, flags: list[Flag]
    ) -> None:
        reason = self.scope.exclusion(change.path)
        if language and not reason:
            if self.scope.is_generated(language, change.old_path or change.path, change.old):
                reason = GENERATED_REASON
            elif self._benchmark and change.old_path is None and "/" not in change.path:
                if language.root_scripts and self.settings.scope:
                    reason = "a scratch script added at the repository's root"
                else:
                    note = "a new file at the repository's root counts, but may be a scratch script"
                    flags.append(Flag("new-root-file", change.path, 1, note))
        if reason:
            raise Unmeasured("out_of_scope", reason)

    def _compare(self, change: FileChange, language: Language) -> Comparison:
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


@contextmanager
def blamed_on_plugin(language: Language | None) -> Iterator[None]:
    try:
        yield
    except Unmeasured:
        raise
    except MemoryError:
        raise Unmeasured("too_large", "memory ran out") from None
    except Exception as error:
        if language is None:
            raise
        reason = f"the plugin {providers()[language.name][1]} failed: {error!r}"
        warn_once(reason)
        raise Unmeasured("analyzer_error", reason) from None


def _measured(analysis: Analysis) -> Iterator[tuple[str, Counts]]:
    """Each measured file's language and figures. Adds their flags on the way."""
    families: dict[str, list[MeasuredFile]] = defaultdict(list)
    for file in analysis.files:
        families[family_of(file.language.name)].append(file)
    for files in families.values():
        analysis.measurement.flags += code_flags(files)
        for file, moved in zip(files, moved_units([x.comparison for x in files]), strict=True):
            comparison = file.comparison
            has_roles = comparison.after.parser.rules.roles
            counts = Counts(
                status="measured",
                units_added=comparison.added,
                units_deleted=comparison.deleted,
                net_units=comparison.added - comparison.deleted,
                churn=comparison.added + comparison.deleted,
                moved_units=moved,
                complexity_delta=comparison.complexity if has_roles else None,
                cognitive_delta=comparison.cognitive if has_roles else None,
            )
            yield file.language.name, counts


def _add_estimates(result: Measurement, counted: Sequence[_Counted]) -> None:
    """Where a file does not parse, its whole family of languages gets a lexical estimate."""
    broken = {family_of(name) for name, x in result.languages.items() if x.status == "parse_error"}
    for change, language, file in counted:
        if family_of(language.name) in broken:
            rules, counts = rules_of(language), result.languages[language.name]
            file.net_tokens = count_tokens(change.new, rules) - count_tokens(change.old, rules)
            counts.net_tokens = (counts.net_tokens or 0) + file.net_tokens
